"""Possible worlds: one point from each box, and the ordinary SVM on those points."""
