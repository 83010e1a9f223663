"""Betting strategies: their language, their exact results, and simulation. Only the reckoning imports NumPy."""
