"""Text and formulas: their fonts, sizes and outlines."""
