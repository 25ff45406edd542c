"""The gallery of examples and generators."""
