"""The level editor, apart from its screens."""
