"""Runs a level's triggers, and brings in the enemies that they spawn."""
