"""Moves bodies round walls and round each other."""
