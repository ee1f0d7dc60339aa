"""Judging a game that was played, turn by turn."""
