"""Play with friends. The host rolls the dice, and each program keeps its own player's game."""
