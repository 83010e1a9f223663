"""One player's game: the dice, undo, the journal, and the words and figures that tell of it."""
