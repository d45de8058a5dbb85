"""Plays Freedoom's MIDI tracks on its own two-operator FM instruments."""
