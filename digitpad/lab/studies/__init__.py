"""The three textbook studies, each from data to a report."""
