"""A game as text: its record, its code and its picture."""
