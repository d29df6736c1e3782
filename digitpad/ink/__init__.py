"""From strokes and pictures to the small normalised image that a classifier sees."""
