"""The views that open beside the canvas."""
