"""Checks that a level which has been read makes sense, and can be won."""
