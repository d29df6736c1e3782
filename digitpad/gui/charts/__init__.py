"""Draws `explain.charts`, for the window and for reports alike."""
