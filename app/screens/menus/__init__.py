"""A menu is a box of choices over a picture."""
