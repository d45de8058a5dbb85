"""The level editor's screens."""
