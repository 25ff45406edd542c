"""Solution and view to Picture, and the theme that draws it."""
