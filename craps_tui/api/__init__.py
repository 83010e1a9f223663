"""What `craps_tui.__all__` offers beyond the values: as little as will do, since it is kept for good."""
