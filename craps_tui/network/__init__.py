"""Play with friends. The host rolls the dice, and each player's own program keeps that player's game."""
