"""Carries out the player's perks. None of this runs on a level that has none."""
