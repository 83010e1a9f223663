"""A first visit to a casino, from the limits sign to coloring up."""
