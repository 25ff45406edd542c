"""From a scene to the plots of its figure."""
