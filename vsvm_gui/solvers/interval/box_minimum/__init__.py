"""The least value of a kernel expansion over a box, with a proved lower bound."""
