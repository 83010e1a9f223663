"""The Python API. The package exports its public names in `craps_tui.__all__`."""
