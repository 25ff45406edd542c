"""The dialog that turns a table into a scene."""
