"""Draws the cards from which the Descent's boons and ways are chosen."""
