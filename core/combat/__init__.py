"""The player's shots, and every wound and death."""
