"""These widgets make up the enemy catalog."""
