"""Goals in the window: choosing them, measuring them, and showing which are met."""
