"""Validation protocols and rival classifiers."""
