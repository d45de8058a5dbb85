"""Paints a scene in either of two looks: textured, or drawn in glyphs."""
