"""The compiled incremental SVM, which trains, unlearns, and adds a query to a trained SVM."""
