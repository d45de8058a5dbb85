"""Finds and reads WAD files."""
