"""Pixels, cells and colours."""
