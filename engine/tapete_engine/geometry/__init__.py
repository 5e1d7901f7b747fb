"""Squares, lines, templates and paths on a grid. It knows nothing of either game."""
