"""Searching over configs: `tune` meets goals, and `sensitivity` finds the fields that matter."""
