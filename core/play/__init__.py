"""The player's walk, and what a level holds: doors, pickups, goals and arrivals."""
