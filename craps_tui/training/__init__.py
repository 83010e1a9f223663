"""Practice: the coach, the lessons and the drills. Every figure in them comes from the engine."""
