"""The felt as data: where each spot is, and how its chips are drawn."""
