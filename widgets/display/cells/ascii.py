"""Every character that the game draws has an ASCII stand-in."""

import unicodedata
from functools import cache

import numpy as np
from rich.cells import cell_len

from core.render.compiled import Word2
from core.render.image.frame import LAST_PLAIN, TAIL

# None is B, R, X or Y, which are the letters of the locked doors and the exit.
_GROUPS = {
    "#": "█▓■╬╫▣◘◙Ħ",
    "%": "▒▚▞",
    ":": "░∺",
    "=": "▀▄═≡≣Ξ━▬▭",
    "-": "─╌–—⌐¬╺╸",
    "|": "│║┃▌▐▏▕▎▊╏¦",
    "+": "┌┐└┘├┤┬┴┼╋╭╮╰╯╔╗╚╝┏┓┗┛╪╦╥╨╤†‡✓ħŦ",
    ".": "·∙…",
    "*": "✱✸☼♠♦♣★•◆◈¤",
    "@": "●◉⊙♥Θ☠",
    "o": "○◌◯◎◍◇◊♡□°θ◔◕",
    "O": "ØФΩ",
    "x": "×╳✗",
    "^": "▲△▴↑∩Λʌᴧ",
    "v": "▼▾▽↓λ",
    ">": "▶▸►→›",
    "<": "◀◂←‹",
    "/": "╱↗↙",
    "\\": "╲↖↘",
    "~": "≈≋↔",
    "I": "↕",
    "H": "▤",
    "V": "¥",
    "y": "ψ",
    "S": "§",
    "P": "⚑",
    "8": "∞",
    "M": "ЖΣШ",
    "m": "ж",
    "w": "ωфш",
    "W": "ЩΨ",
    "(": "◐",
    ")": "◑",
    "!": "‼¡",
    "_": "▁▂▃▅▆▇▔",
}
_STAND_INS = {character: plain for plain, group in _GROUPS.items() for character in group}

# This holds the stand-in of each glyph that has been met, and 0 for the rest. Its last entry
# serves for all the clusters, which lie beyond the plain characters.
_KNOWN_GLYPHS = np.zeros(LAST_PLAIN + 2, np.uint32)
_KNOWN_GLYPHS[[TAIL, -1]] = ord("?")


@cache
def ascii_for(character: str) -> str:
    """Return a character's stand-in, or its letter without accents, or a question mark."""
    bare = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[0]
    return bare if bare.isascii() else "?"


def to_ascii(text: str) -> str:
    """Return the text in ASCII at the same width, so that a wide character becomes two."""
    if text.isascii():
        return text
    parts = []
    for character in text:
        width = 1 if character.isascii() else cell_len(character)
        parts.append(ascii_for(character) * width)
    return "".join(parts)


def glyphs_in_ascii(glyphs: Word2) -> Word2:
    """Return a plane of glyphs with each replaced by its stand-in."""
    plain = _KNOWN_GLYPHS.take(glyphs, mode="clip")
    if plain.all():
        return plain
    for code in set(glyphs[plain == 0].tolist()):
        _KNOWN_GLYPHS[code] = ord(ascii_for(chr(code)))
    return _KNOWN_GLYPHS.take(glyphs, mode="clip")
