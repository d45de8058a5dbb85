"""`make bench`: what a frame and a tick cost."""
