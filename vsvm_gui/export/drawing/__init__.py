"""Plots as matplotlib artists on a page."""
