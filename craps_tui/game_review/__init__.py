"""Reviewing a game: the bets that cost more than they had to, the coach's tips, and the replay."""
