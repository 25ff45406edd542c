"""The dialog that exports figures."""
