"""Holds the Descent's tables: its boons, curses and rewards, and the choices made among them."""
