"""Races searches against each other, and says in words what they do. It needs no screen."""
