"""Practice for a first casino visit: lessons, drills, rehearsals and the course. Every payout comes from `rules`."""
