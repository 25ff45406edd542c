"""The comparison of methods as CSV, a LaTeX table and a figure."""
