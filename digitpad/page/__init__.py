"""From a photo to lines of marks: paper, rules, clutter, cuts."""
