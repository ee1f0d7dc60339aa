"""Simulated games as tables, with their statistics and captions. Nothing here draws."""
