"""Lays cards out side by side, as lines of text."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.render.image import colours
from widgets.base.text_panel import TRACK, Line, Span, paragraph, width_of
from widgets.descent.emblems import emblem

GAP = " "  # This parts two cards.
MARGIN_COLUMNS = 4  # A card's border and padding take these.
LIT_PAPER = 0x26232E
# Each border is its corners, from the top left, and then its level and upright strokes.
PLAIN_BORDER = "╭╮╰╯─│"
LIT_BORDER = "╔╗╚╝═║"


@dataclass(frozen=True)
class Card:
    title: str
    emblem: str
    colour: int
    paragraphs: Sequence[tuple[str, int]]  # Each comes with its colour. An empty one is a gap.


def card_row(
    cards: Sequence[Card], lit: int, shown: Sequence[int], width: int, scale: int
) -> list[Line]:
    """Return the cards whose numbers are `shown`, each this wide, and as tall as the tallest.

    `scale` is that of their emblems, and 0 leaves those out. A click asks for "card NUMBER".
    """
    insides = [_inside(card, width - MARGIN_COLUMNS, scale) for card in cards]
    height = max(map(len, insides))
    columns = []
    for number in shown:
        inside = insides[number] + [[]] * (height - len(insides[number]))
        columns.append(_framed(cards[number], number, inside, width, is_lit=number == lit))
    rows: list[Line] = []
    for parts in zip(*columns, strict=True):
        spans = [span for part in parts for span in (*part, Span(GAP))]
        rows.append(spans[:-1])
    return rows


def _inside(card: Card, width: int, scale: int) -> list[Line]:
    lines: list[Line] = []
    if scale:
        lines += [[], *emblem(card.emblem, card.colour, scale), []]
    for text, colour in card.paragraphs:
        lines += paragraph(text, width, colour) or [[]]
    return lines


def _framed(card: Card, number: int, inside: list[Line], width: int, *, is_lit: bool) -> list[Line]:
    """Return a card's lines, centred in its border, with its key and title on the top edge."""
    border = LIT_BORDER if is_lit else PLAIN_BORDER
    top_left, top_right, bottom_left, bottom_right, level, upright = tuple(border)
    ink = card.colour if is_lit else TRACK
    paper = LIT_PAPER if is_lit else None
    title = Span(f" {number + 1} {card.title} ", card.colour)
    if is_lit:
        title = Span(title.text, colours.INK, card.colour)

    def row(left: str, middle: Line, right: str, filler: str, bg: int | None = None) -> Line:
        spare = width - 2 - width_of(middle)
        before = Span(filler * (spare // 2), ink, bg)
        after = Span(filler * (spare - spare // 2), ink, bg)
        return [Span(left, ink), before, *middle, after, Span(right, ink)]

    lines = [row(top_left, [title], top_right, level)]
    for line in inside:
        lines.append(row(upright, [span._replace(bg=paper) for span in line], upright, " ", paper))
    lines.append(row(bottom_left, [], bottom_right, level))
    return [[span._replace(action=f"card {number}") for span in line] for line in lines]
