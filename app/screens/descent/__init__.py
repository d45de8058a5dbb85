"""These are the screens of the Descent."""
