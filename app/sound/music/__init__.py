"""Freedoom's MIDI tracks, played on its own two-operator FM instruments."""
