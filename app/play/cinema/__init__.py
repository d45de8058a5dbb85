"""Moves a camera through levels that nobody is playing: for the title, and for the endings."""
