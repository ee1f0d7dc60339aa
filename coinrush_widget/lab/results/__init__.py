"""What was played, as tables, statistics and words. Nothing here draws."""
