"""Betting with only what a player has in a casino: hands and a voice, and a crew that corrects them."""
