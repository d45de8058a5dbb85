"""This package deals with the terminal: its modes, its bytes in and out, and its speed."""
