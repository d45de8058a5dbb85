"""Turns the tables of a level file into the parts of a level."""
