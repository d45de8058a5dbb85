"""Shots, bolts, wounds and deaths."""
