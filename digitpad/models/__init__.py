"""A model is classes, features, a classifier and a confidence. `registry` lists the methods."""
