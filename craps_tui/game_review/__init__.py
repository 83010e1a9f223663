"""Looking back over a game: costly bets, the coach and the replay."""
