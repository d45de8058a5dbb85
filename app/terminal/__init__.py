"""The terminal itself: its modes, its bytes in and out, and how fast it keeps up."""
