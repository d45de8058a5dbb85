"""These widgets show the player's status."""
