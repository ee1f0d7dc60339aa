"""The tuning panel, made of ordinary ipywidgets."""
