"""Scene to Solution: scaling, labels and the choice of solver."""
