"""Choosing among a scene's features: the axes, the best pair, and what the model trains on."""
