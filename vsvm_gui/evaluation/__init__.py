"""How good a scene's model is: held-out figures, tuning, and the comparison of methods."""
