"""Stores a world as data, and keeps play so that it can be gone through again."""
