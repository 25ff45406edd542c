"""Icons, example scenes, lessons and help."""
