"""What runs in a visitor's browser. The rest of `site` runs on the builder's computer."""
