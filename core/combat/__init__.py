"""Fires the player's weapons, and deals every wound and death."""
