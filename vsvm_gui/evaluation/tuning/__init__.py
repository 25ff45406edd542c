"""The one tuner: a grid of settings, validated among the training samples."""
