"""The forecast, and the search for rules with a feel."""
