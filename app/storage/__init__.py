"""Reads and writes what the game keeps on disk: saves, replays, scores and settings."""
