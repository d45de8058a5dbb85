"""Changes a level file's text, and only where it is asked to."""
