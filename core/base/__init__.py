"""Time, chance, bounds, text and stored data. Nothing here knows about the game."""
