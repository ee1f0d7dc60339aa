"""Lens Hunt as a widget."""
