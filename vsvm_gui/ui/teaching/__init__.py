"""Lessons and exercises in the window."""
