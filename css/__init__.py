"""This package holds the style sheet, so that it is installed with the code."""
