"""Testing betting strategies, by exact calculation and by simulation."""
