"""What the side views show, as charts."""
