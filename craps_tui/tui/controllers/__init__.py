"""The ways of betting. A controller turns keys and clicks into calls, and does not import Textual."""
