"""Widgets that draw what they are shown, and keep no game state."""
