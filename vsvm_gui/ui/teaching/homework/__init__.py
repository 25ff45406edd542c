"""Exercises in the window: setting one, answering it, and marking what is handed in."""
