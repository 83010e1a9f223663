"""The ways to bet. A controller turns what the player does into what happens, and knows no Textual."""
