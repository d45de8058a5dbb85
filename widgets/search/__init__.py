"""Draws searches, side by side."""
