"""SVMs for samples that are boxes."""
