"""The language of strategies: its syntax, and how it is read and evaluated."""
