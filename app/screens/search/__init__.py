"""The screen on which searches are stepped through."""
