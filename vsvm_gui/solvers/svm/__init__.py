"""What solves an SVM dual."""
