"""The lessons: their steps, their goals, and an attempt at one. Nothing here needs a screen."""
