"""Cells, and what can pass among them."""
