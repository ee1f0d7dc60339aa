"""Matplotlib is slow to import, so these modules are imported only when a plot is asked for."""
