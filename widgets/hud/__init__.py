"""The player's status."""
