"""Generated writing: styles, an imaginary hand, and marks that are no digit."""
