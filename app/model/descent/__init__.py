"""Decides what a run of the Descent is offered, and what its choices make of each level."""
