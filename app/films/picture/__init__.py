"""Draws one frame of a film."""
