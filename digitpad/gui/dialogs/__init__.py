"""Dialogs for choosing data, training, the library and studies."""
