"""Opening and saving the document, autosave, and recovery."""
