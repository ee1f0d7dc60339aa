"""Coin Rush itself: config, rules, events and the game's log. Standard library only."""
