"""An algorithm as steps that can be played, each with a sentence."""
