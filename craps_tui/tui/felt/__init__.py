"""The layout as data, and the pieces on it. All of it is drawn as marks, and none of it knows a widget."""
