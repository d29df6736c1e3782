"""Charts as plain data: spectra, and why each method answered as it did."""
