"""Decides what enemies know (their state) and what they do (their task)."""
