"""Reviewing a played game turn by turn. The lab makes that faster, but is not needed."""
