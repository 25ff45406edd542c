"""One module per family of methods, named by its settings, with `solve(problem, draft, monitor)`."""
