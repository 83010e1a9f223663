"""Files: the database of saved games, table files, dice files and scripts."""
