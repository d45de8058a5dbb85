"""Boxes of choices."""
