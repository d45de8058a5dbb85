"""Holds the pixels, cells and colours that pictures are made of."""
