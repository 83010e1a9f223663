"""Reading files of recorded dice rolls, in many layouts. Unclear data is reported, never guessed at or skipped."""
