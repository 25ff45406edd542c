"""Solving and drawing on workers, in step with the document."""
