"""The state of a game: its players, dice, undo history and journal. This package uses no files or network."""
