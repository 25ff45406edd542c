"""Answering the rows of another table."""
