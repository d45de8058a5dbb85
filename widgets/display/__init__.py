"""This package turns frames into what a terminal can show, in as few bytes as look right."""
