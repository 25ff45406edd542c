"""The page of the paper's reliability study."""
