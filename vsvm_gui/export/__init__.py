"""Picture to PNG, SVG, PDF and GIF through matplotlib."""
