"""The tuning panel: a control for every rule."""
