"""Betting as in a real casino: the player handles chips and speaks, and the crew corrects any mistakes."""
