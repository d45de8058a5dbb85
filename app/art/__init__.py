"""Finds and reads the WAD files that hold the game's art and sound."""
