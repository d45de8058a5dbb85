"""Writes signs, the title and large figures in a tiny alphabet of pixels."""

import numpy as np
from numpy.typing import NDArray

_LETTERS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": "... ... ### ... ...",
    ":": ". # . # .",
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "L": "#... #... #... #... ####",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
}
# Standing alone, a letter whose strokes meet only at their corners falls apart: B reads as E.
_BOLD_LETTERS = {
    "A": ".####. ##..## ###### ##..## ##..##",
    "B": "#####. ##..## #####. ##..## #####.",
    "C": ".##### ##.... ##.... ##.... .#####",
    "D": "#####. ##..## ##..## ##..## #####.",
    "S": ".##### ##.... .####. ....## #####.",
}


def lettering(text: str, scale: int = 1, *, bold: bool = False) -> NDArray[np.bool_]:
    """Return the pixels of a text, with one clear column between its letters."""
    letters = _BOLD_LETTERS if bold else _LETTERS
    rows = (".".join(parts) for parts in zip(*(letters[c].split() for c in text), strict=True))
    mask = np.array([[pixel == "#" for pixel in row] for row in rows])
    return mask.repeat(scale, axis=0).repeat(scale, axis=1)
