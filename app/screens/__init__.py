"""A screen is one thing that can fill the window."""
