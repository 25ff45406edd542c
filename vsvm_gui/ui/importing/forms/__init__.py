"""The import dialog's controls."""
