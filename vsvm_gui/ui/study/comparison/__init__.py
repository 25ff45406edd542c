"""The page that compares methods on the scene."""
