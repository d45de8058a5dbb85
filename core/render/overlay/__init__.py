"""Draws what lies over the view, such as labels, tints and the crosshair."""
