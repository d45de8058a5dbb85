"""Turns keys and the mouse into commands."""
