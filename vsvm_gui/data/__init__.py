"""Tables, their features, and the one scaling that turns features into the solvers' arrays."""
