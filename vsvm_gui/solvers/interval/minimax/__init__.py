"""The worst-case SVM, for classification and regression."""
