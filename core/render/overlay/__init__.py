"""What is written over the view."""
