"""House edges, next-roll previews and explanations of bets, all computed with the same code that pays the bets."""
