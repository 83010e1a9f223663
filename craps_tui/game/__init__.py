"""A game: its seats, dice, undo history and journal. It knows nothing of files or networks."""
