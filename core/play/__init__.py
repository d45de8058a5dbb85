"""Moves the player, and runs what a level holds: its doors, pickups, exit and spawning."""
