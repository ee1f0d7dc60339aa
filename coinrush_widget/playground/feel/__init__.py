"""Ask for a feel: a form beside the forecast, whose answer moves the sliders."""
