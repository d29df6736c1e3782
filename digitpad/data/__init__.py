"""Data sets: the bundled ones, the user's files, generated styles, the user's own digits."""
