"""Scenes in pythreejs, which users can orbit and restyle from Python."""
