"""Holds what every screen runs on: the settings in force, the beat and the Textual app."""
