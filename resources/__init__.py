"""Data that ships with digitpad. `digitpad.base.assets` finds it."""
