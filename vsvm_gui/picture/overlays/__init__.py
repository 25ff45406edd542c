"""What is drawn over any method's picture."""
