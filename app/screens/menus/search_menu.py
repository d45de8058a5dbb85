"""A menu for a long list, which narrows to the choices that match what is typed."""

from collections.abc import Sequence

from app.screens.menus.menu import Choice, Menu, do_nothing
from app.terminal.reports import Key, Report
from core.base.text import fitted
from core.render.image import colours
from core.world import World
from levels.toml.document import plain_name
from widgets.base.text_panel import Line, Span

LONGEST_QUERY = 30  # This many characters fit the narrowest box.
_NO_MATCH = Choice("Nothing matches", do_nothing, stays=True)


class SearchMenu(Menu):
    """Every letter is part of the search, so none of the player's own letter keys moves or leaves.

    A subclass may override `all_choices`, which is called each time that the list is rebuilt.
    """

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice] = (),
        *,
        behind: World | None = None,
        first: int = 0,
    ) -> None:
        super().__init__(heading, choices, behind=behind, first=first)
        self._typed = ""
        self.matches: list[int] = []  # These are the listed choices' places among them all.

    def all_choices(self) -> Sequence[Choice]:
        return super().choices()

    def choices(self) -> Sequence[Choice]:
        every = self.all_choices()
        labels = [f"{choice.label} {choice.also}".rstrip() for choice in every]
        self.matches = best_matches(self._typed, labels)
        return [every[place] for place in self.matches] or [_NO_MATCH]

    def body(self, width: int) -> Sequence[Line]:
        if not self._typed:
            return [[Span("Type to find", colours.GREY)]]
        return [
            [Span("Find ", colours.GREY), Span(fitted(f"{self._typed}_", width), colours.AMBER)]
        ]

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        typed = " " if report.name == "space" else report.text
        if report.name == "backspace":
            self._search(self._typed[:-1])
        elif not (typed and typed.isprintable()):
            return super().intercept(report)
        elif report.kind == "press":  # The key that opened the menu may still be repeating.
            self._search(self._typed + typed)
        return True

    def _search(self, typed: str) -> None:
        self._typed = typed[:LONGEST_QUERY]
        # The box keeps its size, so that it does not jump about as the list narrows.
        self.options.styles.min_height = self.options.size.height
        self.options.highlighted = 0
        self.rebuild()

    def on_resize(self) -> None:
        self.options.styles.min_height = None


def best_matches(typed: str, labels: Sequence[str]) -> list[int]:
    """Return the places of the labels that hold every typed word, the likeliest first.

    A match of whole words is likelier than one at the start of a word, and that is likelier than
    one inside a word. After that, shorter labels come first.
    """
    query = plain_name(typed)
    if not query:
        return list(range(len(labels)))
    words = query.split("_")
    labels = [plain_name(label) for label in labels]
    found = [place for place, label in enumerate(labels) if all(word in label for word in words)]

    def unlikeliness(place: int) -> tuple[bool, bool, int]:
        padded = f"_{labels[place]}_"
        return f"_{query}_" not in padded, f"_{query}" not in padded, len(padded)

    return sorted(found, key=unlikeliness)
