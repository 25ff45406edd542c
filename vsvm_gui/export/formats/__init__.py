"""The files that matplotlib does not write by itself."""
