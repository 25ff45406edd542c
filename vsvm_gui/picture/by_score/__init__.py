"""The view by score: a model of many features, with each sample placed by what the model says of it."""
