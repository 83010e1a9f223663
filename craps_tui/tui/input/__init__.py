"""Turning keys and mouse events into the player's moves."""
