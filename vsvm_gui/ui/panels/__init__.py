"""The side panel's controls and results, and the caption that stands in for it."""
