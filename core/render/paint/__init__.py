"""The two looks: textured, and drawn in glyphs."""
