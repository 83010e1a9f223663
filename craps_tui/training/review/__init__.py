"""Going back over a game: its mistakes, its felt as it stood, and another try."""
