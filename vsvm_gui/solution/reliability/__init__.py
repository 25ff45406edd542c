"""A scene's side of choosing when to abstain: volume extension, an error rate, and the study."""
