"""Searching the space of configs: for rules that meet goals, and for the fields that matter."""
