"""What a level does of itself: its triggers, and the arrivals that they call for."""
