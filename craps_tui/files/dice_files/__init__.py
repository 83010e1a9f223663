"""Logs of rolls, in the many shapes that players keep them. A throw is never guessed at or skipped in silence."""
