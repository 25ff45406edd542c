"""Algorithm 2 of Utkin, Chekh and Zhuk: the L∞ SVM, on the worst point of each box."""
