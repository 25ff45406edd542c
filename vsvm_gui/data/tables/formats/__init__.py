"""The formats of tables. Each turns a file into numbered rows of text."""
