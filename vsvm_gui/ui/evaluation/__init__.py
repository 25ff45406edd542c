"""The Lab's held-out figures, and its side view of errors over settings."""
