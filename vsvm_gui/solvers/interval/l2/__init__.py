"""Algorithm 1 of Utkin, Chekh and Zhuk: the usual SVM, on the worst point of each box."""
