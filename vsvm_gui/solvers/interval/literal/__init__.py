"""Each method as its formulas read, on a lattice in each box. Nothing here compiles."""
