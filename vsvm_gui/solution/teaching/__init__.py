"""What lessons and homework ask of a scene: the lifting, the student's line, measures and marks."""
