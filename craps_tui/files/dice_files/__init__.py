"""Reading logs of rolls in the many layouts that players use. A throw is never guessed at or silently skipped."""
