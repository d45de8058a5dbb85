"""Time, chance, bounds and stored data: what knows nothing of the game."""
