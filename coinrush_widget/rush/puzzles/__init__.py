"""Puzzles: the pool, and playing one."""
