"""The enemy catalog lists and compares every type."""
