"""What outlives a game: one SQLite file in the user's data folder."""
