"""The editor's map, and the rows of its forms."""
