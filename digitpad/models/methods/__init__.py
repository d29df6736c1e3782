"""One file for each method: its settings, its training and its scores."""
