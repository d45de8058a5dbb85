"""Draws the nine myths' sprites at build time, from jointed models of shaded solids."""
