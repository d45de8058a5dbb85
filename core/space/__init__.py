"""Holds a level's cells, and says what can pass among them."""
