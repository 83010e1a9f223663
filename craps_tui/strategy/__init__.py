"""The strategy language, and playing a strategy one turn at a time. It does not use NumPy."""
