"""Edges, previews and explanations, all derived by running the real settlement."""
