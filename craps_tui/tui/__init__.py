"""The Textual app. It knows no rules: data goes down to widgets, and keys come up as calls."""
