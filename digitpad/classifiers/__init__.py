"""From vectors to ten scores. Arrays in, arrays out."""
