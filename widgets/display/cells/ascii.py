"""An ASCII stand-in for every character that the game draws."""

import unicodedata
from functools import cache

from rich.cells import cell_len

_GROUPS = {
    "#": "█▓■╬╫▣◘◙Ħ",
    "%": "▒▚▞",
    ":": "░∺",
    "=": "▀▄═≡≣Ξ━▬",
    "-": "─╌–—⌐¬",
    "|": "│║┃▌▐▏▕▎▊╏¦",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛╪╦╥╨╤†✓ħŦ",
    ".": "·∙…",
    "*": "✱✸☼♠♦♣★•◆◈¤",
    "@": "●◉⊙♥Θ☠",
    "o": "○◌◯◎◍◇◊♡□°θ◔◕",
    "O": "ØФΩ",
    "x": "×╳✗",
    "^": "▲△▴↑∩Λ",
    "v": "▼▾▽↓λ",
    ">": "▶▸►→›",
    "<": "◀◂←‹",
    "/": "╱↗↙",
    "\\": "╲↖↘",
    "~": "≈≋↔",
    "Y": "Ψ¥",
    "y": "ψ",
    "S": "§",
    "8": "∞",
    "M": "ЖΣШ",
    "m": "ж",
    "w": "ωфш",
    "W": "Щ",
    "(": "◐",
    ")": "◑",
    "!": "‼¡",
    "_": "▁▂▃▅▆▇▔",
}
_STAND_INS = {character: plain for plain, group in _GROUPS.items() for character in group}


@cache
def ascii_for(character: str) -> str:
    bare = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[0]
    return bare if bare.isascii() else "?"


def to_ascii(text: str) -> str:
    """Keeps the text's width: a wide character becomes two."""
    if text.isascii():
        return text
    return "".join(c if c.isascii() else ascii_for(c) * cell_len(c) for c in text)
