"""Coin Rush as a widget: the board and the replay."""
