"""Draws the pictures that are shown between levels. None of them needs any art."""
