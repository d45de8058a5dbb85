"""These screens show a world as it is played or replayed."""
