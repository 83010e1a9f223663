"""The drills. Each skill has a function that sets up a table and asks a question about it."""
