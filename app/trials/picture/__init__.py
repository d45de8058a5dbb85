"""Draws a trial as a picture for a slide: the map, with the deaths and the damage on it."""
