"""Plays a run of the Descent, with no screen: its session, its end, and the words for both."""
