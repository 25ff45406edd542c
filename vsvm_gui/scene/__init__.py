"""The frozen Scene, its edits, its file, table import and presets."""
