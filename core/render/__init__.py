"""Turns a world into a frame: pixels, under a layer of text."""
