"""A practice visit to a casino, from reading the limits sign to coloring up."""
