"""What joins the board to the lab: the tuning panel and the forecast."""
