"""Exact and simulated figures for a strategy."""
