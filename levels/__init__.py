"""Reads, checks and generates levels. Private to the `hellcast` command."""
