"""From a picture or a drawing to text, with a confidence for each digit."""
