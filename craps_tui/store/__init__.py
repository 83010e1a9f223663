"""The SQLite database of saved games, preferences and skills."""
