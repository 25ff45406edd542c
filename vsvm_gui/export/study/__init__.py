"""A study's curves as CSV and as a figure."""
