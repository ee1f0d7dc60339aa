"""The Review widget, which shows what the lab makes of a game."""
