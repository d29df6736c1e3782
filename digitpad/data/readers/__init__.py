"""Data sets in the user's files: one module for each format, and the steps they share."""
