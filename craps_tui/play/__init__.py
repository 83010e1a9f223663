"""A game: the dice, the seats, undo, the journal, and the words and figures that tell of it."""
