"""SVMs that abstain."""
