"""Runs searches so that they can be stepped through. Ordinary play runs none of this."""
