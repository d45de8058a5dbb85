"""The enemy catalog."""
