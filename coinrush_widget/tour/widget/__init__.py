"""City Tour as a widget."""
