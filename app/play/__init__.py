"""Plays and debugs a game, without any screen."""
