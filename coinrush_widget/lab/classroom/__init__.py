"""Reading the games that people hand in, and ranking them."""
