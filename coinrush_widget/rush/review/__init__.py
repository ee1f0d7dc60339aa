"""Reviewing a played game turn by turn. Nothing here needs the lab, though a judge may."""
