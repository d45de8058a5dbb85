"""Works out what a line reaches, for sight, for the player's aim and for bolts in flight."""
