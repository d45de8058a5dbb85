"""Makes an animated picture of a replay."""
