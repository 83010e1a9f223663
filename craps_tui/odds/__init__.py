"""House edges, previews and explanations of bets. All are worked out by running the real settlement."""
