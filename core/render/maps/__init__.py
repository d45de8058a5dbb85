"""The level from above."""
