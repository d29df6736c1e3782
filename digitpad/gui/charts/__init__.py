"""Draws `base.charts`, for the window and for reports alike."""
