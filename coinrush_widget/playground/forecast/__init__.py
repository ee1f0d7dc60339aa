"""The live forecast: what a bot makes of the config, beside the sliders."""
