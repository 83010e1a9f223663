"""The rules of craps, as immutable values and pure functions. This package uses only the standard library."""
