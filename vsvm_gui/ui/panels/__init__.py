"""Panels round the canvas."""
