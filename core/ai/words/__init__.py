"""Puts an enemy's decisions into plain words. Nothing here changes a world."""
