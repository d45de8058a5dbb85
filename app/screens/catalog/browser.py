"""The bestiary: a list to search and sort, one or two inspectors, and a way into a fight."""

import random
from collections.abc import Iterable
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from app.model.run import new_run
from app.play.places import Catalog, Game
from app.play.session import Session
from app.screens.base import BaseScreen
from app.terminal.reports import Key, Report
from core.base.clock import TICK
from core.base.text import fitted
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import FAMILIES, EnemyType
from core.level import Level
from levels.arena import arena_for
from levels.campaign import LAST_LEVEL, campaign_level
from levels.duel import duel_level
from widgets.base.text_panel import TextPanel, key_hints
from widgets.base.too_small import TooSmall
from widgets.catalog.inspector import Inspector
from widgets.catalog.stats import SORTS, Conditions

T = TypeVar("T")
FILTERS = ("all", *FAMILIES)
LAST_DEMON_LEVEL = 10  # deeper levels of the campaign set no speed for demons
KEYS = {
    "/": "search",
    "f": "family",
    "s": "sort",
    "d": "difficulty",
    "-": "shallower",
    "+": "deeper",
    "=": "deeper",
    "c": "compare",
    "v": "duel",
    "enter": "fight",
    "escape": "back",
    "f2": "back",
    "up": "previous",
    "down": "next",
    "pageup": "scroll-up",
    "pagedown": "scroll-down",
    "left": "scroll-up",
    "right": "scroll-down",
}


def _after(options: Iterable[T], current: T) -> T:
    listed = list(options)
    return listed[(listed.index(current) + 1) % len(listed)]


class CatalogScreen(BaseScreen):
    AUTO_FOCUS = "OptionList"

    def __init__(self, place: Catalog) -> None:
        super().__init__()
        self._types, self._family, self._sort = place.types, "all", "debut"
        self.conditions = _conditions(place.difficulty, place.depth)
        self.listed: list[EnemyType] = []
        self.chosen = place.types[place.first or next(iter(place.types))]
        self._pinned: EnemyType | None = None
        self._seconds, self._news = 0.0, ""
        self.search, self.options = (
            Input(placeholder="/ to search", compact=True),
            OptionList(compact=True),
        )
        self.inspector, self.rival = Inspector(id="inspector"), Inspector(id="rival")
        self._filters, self._key_bar = TextPanel(id="filters"), TextPanel(id="key-bar")
        self._too_small = TooSmall().add_class("floating")

    def compose(self) -> ComposeResult:
        yield self._filters
        yield Horizontal(Vertical(self.search, self.options, id="list"), self.rival, self.inspector)
        yield from (self._key_bar, self._too_small)

    def on_mount(self) -> None:
        self._relist()

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)

    def announce(self, news: str) -> None:
        self._news = news
        self._show()

    def redraw(self) -> None:
        self.set_class(not self.environment.sprites, "-glyphs-only")
        self._show()
        for inspector in (self.inspector, self.rival):
            inspector.forget_portraits()

    def on_input_changed(self) -> None:
        self._relist()

    def on_option_list_option_highlighted(self) -> None:
        if self.options.highlighted is not None:
            self._choose(self.listed[self.options.highlighted])

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.options and event.chain == 2:
            self.perform("fight")

    def _choose(self, kind: EnemyType) -> None:
        if kind is not self.chosen:
            self.chosen, self._seconds = kind, 0.0
        self._show()

    def _relist(self) -> None:
        wanted, stat = self.search.value.strip().lower(), SORTS[self._sort]
        matches = [
            kind
            for kind in self._types.values()
            if self._family in ("all", kind.family) and wanted in _searchable(kind)
        ]
        greatest_first = self._sort != "debut"
        self.listed = sorted(
            matches, key=lambda k: stat.of(k, self.conditions), reverse=greatest_first
        )
        self.options.set_options(
            Text(
                f"{kind.faces[0]} {fitted(kind.name, 11)}{stat.text(kind, self.conditions):>6}",
                no_wrap=True,
            )
            for kind in self.listed
        )
        self.inspector.display = bool(self.listed)
        for inspector in (self.inspector, self.rival):
            inspector.scroller.scroll_home(animate=False)
        if self.listed:
            kind = self.chosen if self.chosen in self.listed else self.listed[0]
            self.options.highlighted = self.listed.index(kind)
            self._choose(kind)
        self._show()

    def _show(self) -> None:
        at, roster, width = self.conditions, self._types.values(), self.app.size.width - 2
        tasks = self.environment.repertoire.tasks
        self.inspector.show(self.chosen, roster, at, tasks, self._pinned)
        if self._pinned:
            self.rival.show(self._pinned, roster, at, tasks, self.chosen)
        filters = [
            (f"{len(self.listed)} of {len(roster)}", "enemies", ""),
            ("F", f"family: {self._family}", "family"),
            ("S", f"sort: {self._sort}", "sort"),
            ("D", at.difficulty.name, "difficulty"),
            ("-", f"depth {at.depth}", "shallower"),
            ("+", "", "deeper"),
            *[("", self._news, "")] * bool(self._news),
        ]
        hints = [
            ("↑↓", "choose", "next"),
            ("←→", "scroll", "scroll-down"),
            ("/", "search", "search"),
            ("C", "stop" if self._pinned else "compare", "compare"),
            *[("V", "duel", "duel")] * bool(self._pinned),
            ("Enter", "fight it", "fight"),
            ("Esc", "back", "back"),
        ]
        self._filters.set_lines(key_hints(filters, width))
        self._key_bar.set_lines(key_hints(hints, width))

    def advance(self, ticks: int, now: float) -> None:
        self._seconds += ticks * TICK

    def draw(self) -> None:
        for inspector in (self.inspector, self.rival):
            inspector.perform(self.environment.renderer, self._seconds)

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        action = KEYS.get(report.name)
        if self.focused is self.search and action not in ("previous", "next"):
            if report.name not in ("enter", "escape"):
                return False
            if report.name == "escape":
                self.search.value = ""
            self.set_focus(self.options)
        elif action and (
            report.kind == "press" or action not in ("back", "fight", "compare", "duel")
        ):
            self.perform(action)
        return action is not None

    def perform(self, action: str) -> None:
        at = self.conditions
        if action == "back":
            self.leave() if len(self.app.screen_stack) > 2 else self.shell.save_and_quit()
        elif action == "fight" and self.listed:
            self._open(arena_for(self.chosen, self.conditions.depth, self._types))
        elif action == "duel" and self._pinned and self.listed:
            seed = random.randrange(10**6)
            self._open(
                duel_level(self._types, (self._pinned.id, self.chosen.id), (1, 1), seed), seed
            )
        elif action == "search":
            self.set_focus(self.search)
        elif action in ("previous", "next") and self.listed:
            place = ((self.options.highlighted or 0) + (1 if action == "next" else -1)) % len(
                self.listed
            )
            self.options.highlighted = place
            self._choose(self.listed[place])
        elif action.startswith("scroll"):
            for inspector in (self.inspector, self.rival):
                inspector.scroller.scroll_relative(
                    y=6 if action == "scroll-down" else -6, animate=False
                )
        elif action == "compare":
            self._pinned = None if self._pinned else self.chosen
            self.set_class(self._pinned is not None, "-comparing")
            if self._pinned:
                self.perform("next")
            self.call_after_refresh(self._relist)
        elif action == "family":
            self._family = _after(FILTERS, self._family)
        elif action == "sort":
            self._sort = _after(SORTS, self._sort)
        elif action == "difficulty":
            self.conditions = _conditions(_after(DIFFICULTIES, at.difficulty.name), at.depth)
        elif action in ("deeper", "shallower"):
            self.conditions = _conditions(
                at.difficulty.name, at.depth + (1 if action == "deeper" else -1)
            )
        if action in ("family", "sort", "difficulty", "deeper", "shallower"):
            self._relist()

    def _open(self, level: Level, seed: int = 0) -> None:
        run = new_run("practice", level, seed=seed, difficulty=self.conditions.difficulty.name)
        self.shell.visit(
            Game(Session.starting(run, level, self.environment.repertoire), debug=True)
        )


def _conditions(difficulty: str, depth: int) -> Conditions:
    depth = max(1, min(LAST_LEVEL, depth))
    return Conditions(
        DIFFICULTIES[difficulty], depth, campaign_level(min(depth, LAST_DEMON_LEVEL)).chase
    )


def _searchable(kind: EnemyType) -> str:
    words = (kind.id, kind.name, kind.family, kind.attack, *kind.resists, *kind.traits, *kind.tasks)
    return " ".join(words).lower()
