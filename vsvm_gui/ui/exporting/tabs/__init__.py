"""The tabs of the export dialog. Each gives its part of the figure settings."""
