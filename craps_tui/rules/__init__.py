"""The rules of craps: pure, frozen and exact, on the standard library alone."""
