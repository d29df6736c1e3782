"""Metrics, sweeps and studies, shared by the window and the commands."""
