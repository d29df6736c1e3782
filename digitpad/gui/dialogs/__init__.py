"""Dialogs for choosing files and data, training, and studies."""
