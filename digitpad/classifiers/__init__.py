"""Vectors and class indices in, a score for each of the C classes out."""
