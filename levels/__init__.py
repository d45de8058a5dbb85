"""Reads, checks and generates levels. Only the names that the manual uses are public."""
