"""The frozen Scene, its edits, its file, presets and lessons."""
