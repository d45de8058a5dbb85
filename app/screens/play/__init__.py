"""A world on screen, played or replayed."""
