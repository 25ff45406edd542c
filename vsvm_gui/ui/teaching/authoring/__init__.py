"""Writing a lesson by mouse."""
