"""The uses of the felt. Each mode decides which keys work, what happens after a call, and what is shown."""
