"""Input handlers (controllers), which turn keys and clicks into requests to the dealer. They do not import Textual."""
