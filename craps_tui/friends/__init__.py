"""Friends at one table. The host owns the dice and whose turn it is; each program owns its player's game."""
