"""The widgets of the app. They draw the state that they are given, and hold no game state of their own."""
