"""The Textual app. It contains no craps rules: it draws the game, and turns keys into requests to the dealer."""
