"""The yardstick: the least Textual app that repaints on a key."""

from textual.app import App
from textual.widgets import Label


class Bare(App):
    presses = 0

    def compose(self):
        yield Label("bare app")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"bare app {self.presses}")


Bare().run()
