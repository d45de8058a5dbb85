"""Turns a world into a frame of terminal cells."""
