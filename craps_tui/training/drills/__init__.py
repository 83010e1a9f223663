"""The drills. Each skill is a function that sets a scene and asks about it."""
