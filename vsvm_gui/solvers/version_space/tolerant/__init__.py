"""The tolerant version space: every f whose objective is within δ of the best."""
