"""The Textual app. It knows no craps rules: widgets are given data to draw, and keys become calls."""
