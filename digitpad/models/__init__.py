"""A model is features, a classifier and a confidence. `table` lists the methods."""
