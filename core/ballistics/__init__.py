"""What a line reaches: sight, the player's aim, and bolts in flight."""
