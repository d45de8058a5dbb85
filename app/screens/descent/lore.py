"""These menus explain boons and curses: those that the player holds, or all that there are."""

from collections.abc import Sequence

from msgspec import Struct
from textual.widgets import OptionList

from app.screens.base import Hint
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from core.catalog.descent.boons import BOONS, Boon, partners_of
from core.catalog.descent.course import Course
from core.catalog.descent.curses import CURSES, Curse
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph
from widgets.descent.emblems import emblem
from widgets.hud.boons import FAMILY_COLOURS

EMBLEM_COLUMNS = 11  # An emblem takes these, with the gap after it.
NARROWEST_WITH_EMBLEM = 56  # Narrower text than this needs the room for its words.


class _Entry(Struct, frozen=True):
    name: str
    note: str
    text: str
    emblem: str
    colour: int


class LoreMenu(Menu):
    """A list of names, under the picture and the words of the highlighted one."""

    NARROWEST = 66  # The longest row fits in this.

    def __init__(self, heading: str, entries: Sequence[_Entry], behind: World | None) -> None:
        choices = [Choice(entry.name, do_nothing, entry.note, stays=True) for entry in entries]
        super().__init__(heading, choices, behind=behind)
        self._entries = entries

    def body(self, width: int) -> Sequence[Line]:
        """Every entry takes as many rows as the longest, so that the list stays still."""
        height = max(len(_lines_of(entry, width)) for entry in self._entries)
        lines = _lines_of(self._entries[self.highlighted_row], width)
        return lines + [[]] * (height - len(lines))

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "move"), Hint("Esc", "back", "back")]

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        width = min(self.app.size.width, self.NARROWEST) - FRAME_COLUMNS
        self.text.set_lines(self.text_lines(width))


def _lines_of(entry: _Entry, width: int) -> list[Line]:
    if width < NARROWEST_WITH_EMBLEM:
        return paragraph(entry.text, width)
    picture = emblem(entry.emblem, entry.colour)
    words = [[Span(entry.name, entry.colour)], *paragraph(entry.text, width - EMBLEM_COLUMNS)]
    lines: list[Line] = []
    for row in range(max(len(picture), len(words))):
        left = picture[row][0] if row < len(picture) else Span("")
        right = words[row] if row < len(words) else []
        lines.append([left._replace(text=left.text.ljust(EMBLEM_COLUMNS)), *right])
    return lines


def what_you_hold(course: Course, behind: World) -> Menu:
    curses = [course.curse] if course.curse else []
    entries = [*map(_curse_entry, curses), *map(_boon_entry, course.boons)]
    return LoreMenu("Your boons and your curse", entries, behind)


def all_boons_and_curses(behind: World | None) -> Menu:
    entries = [*map(_boon_entry, BOONS.values()), *map(_curse_entry, CURSES.values())]
    return LoreMenu("Boons and curses", entries, behind)


def _boon_entry(boon: Boon) -> _Entry:
    text = boon.text
    if partners := partners_of(boon):
        text += f" Good with {', '.join(partner.name for partner in partners)}."
    return _Entry(boon.name, boon.gist, text, boon.id, FAMILY_COLOURS[boon.family])


def _curse_entry(curse: Curse) -> _Entry:
    harshness = "harsh" if curse.is_harsh else "mild"
    picture = "harsh way" if curse.is_harsh else "mild way"
    text = f"{curse.text} It is a {harshness} curse, and lasts for one depth."
    return _Entry(curse.name, f"curse: {curse.gist}", text, picture, colours.VIOLET)
