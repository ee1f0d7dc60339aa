"""What a board can be showing: the player's game, a puzzle or the tutorial. One is present."""
