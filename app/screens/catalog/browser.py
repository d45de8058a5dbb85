"""The catalog has a list to search and sort, one or two inspectors, and a way into a fight."""

import random
from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from app.model.run import new_run
from app.play.places import Catalog, Game
from app.play.session import Session
from app.screens.base import BaseScreen, Handlers, Hint
from app.terminal.reports import Key, Report
from core.ai.words.names import task_title
from core.base.clock import TICK
from core.base.text import drawable, elided, fitted
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import FAMILIES, EnemyType
from core.level import Level
from core.level_difficulty import level_hp
from levels.arena import arena_for
from levels.campaign import LAST_LEVEL, campaign_level
from levels.campaign.bosses import boss_of
from levels.duel import duel_level
from widgets.base.text_panel import TextPanel, key_hints
from widgets.base.too_small import TooSmall
from widgets.catalog.inspector import Inspector
from widgets.catalog.stats import SORTS, Conditions

FAMILY_FILTERS = ("all", *FAMILIES)
LAST_DEMON_LEVEL = 10  # The campaign's deeper levels set no speed for demons.
ROW_COLUMNS = 19  # The style sheet leaves this much of the list for a row's text.
BAR_PADDING_COLUMNS = 2
SCROLL_ROWS = 6
SEEDS = 10**6  # A duel's seed is below this.

ACTIONS_BY_KEY = {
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
UNREPEATED_ACTIONS = ("back", "fight", "compare", "duel")  # A held key does these only once.
ACTIONS_WHILE_SEARCHING = ("previous", "next")


class CatalogScreen(BaseScreen):
    """The inspector follows the list. To compare, one type is pinned in a second inspector."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, place: Catalog) -> None:
        super().__init__()
        self._types = place.types
        self._family = "all"
        self._sort = "debut"
        self._level = place.level
        depth = place.level.depth if place.level else 1
        self._deepest = max(LAST_LEVEL, depth)
        self.conditions = self._conditions_at(place.difficulty, depth)
        self.listed: list[EnemyType] = []
        self.chosen = place.types[place.first or next(iter(place.types))]
        self._pinned: EnemyType | None = None
        self._animation_seconds = 0.0
        self._announcement = ""

        self._filter_bar = TextPanel(id="filters")
        self.search = Input(placeholder="/ to search", compact=True)
        self.options = OptionList(compact=True)
        self.inspector = Inspector(id="inspector")
        self.rival = Inspector(id="rival")
        self._inspectors = (self.inspector, self.rival)
        self._key_bar = TextPanel(id="key-bar")
        self._too_small = TooSmall().add_class("floating")

    def compose(self) -> ComposeResult:
        yield self._filter_bar
        with Horizontal():
            yield Vertical(self.search, self.options, id="list")
            yield self.rival
            yield self.inspector
        yield self._key_bar
        yield self._too_small

    def on_mount(self) -> None:
        self._refill_list()

    def on_resize(self) -> None:
        self._too_small.check(self.app.size)

    def on_input_changed(self) -> None:
        self._refill_list()

    def on_option_list_option_highlighted(self) -> None:
        if self.options.highlighted is not None:
            self._choose(self.listed[self.options.highlighted])

    def on_click(self, event: events.Click) -> None:
        is_double_click = event.chain == 2
        if event.widget is self.options and is_double_click:
            self.perform("fight")

    def announce(self, news: str) -> None:
        self._announcement = news
        self._show_text()

    def redraw(self) -> None:
        self.set_class(not self.environment.sprites, "-glyphs-only")
        self._show_text()
        for inspector in self._inspectors:
            inspector.forget_portraits()

    def advance(self, ticks: int, now: float) -> None:
        self._animation_seconds += ticks * TICK

    def draw(self) -> None:
        for inspector in self._inspectors:
            inspector.draw_portraits(self.environment.renderer, self._animation_seconds)

    def _choose(self, kind: EnemyType) -> None:
        if kind is not self.chosen:
            self.chosen = kind
            self._animation_seconds = 0.0
        self._show_text()

    def _refill_list(self) -> None:
        """List the types that pass the filters, and keep the chosen one if it is among them."""
        self.listed = self._matching_types()
        self.options.set_options(self._row(kind) for kind in self.listed)
        self.inspector.display = bool(self.listed)
        for inspector in self._inspectors:
            inspector.scroller.scroll_home(animate=False)
        if self.listed:
            kind = self.chosen if self.chosen in self.listed else self.listed[0]
            self.options.highlighted = self.listed.index(kind)
            self._choose(kind)
        else:
            self._show_text()

    def _matching_types(self) -> list[EnemyType]:
        wanted = self.search.value.strip().lower()
        matches = [
            kind
            for kind in self._types.values()
            if self._family in ("all", kind.family) and wanted in _searchable_text(kind)
        ]
        stat = SORTS[self._sort]
        greatest_first = self._sort != "debut"
        matches.sort(key=lambda kind: stat.of(kind, self.conditions), reverse=greatest_first)
        return matches

    def _row(self, kind: EnemyType) -> Text:
        """Return a type's face and name, and then the figure that the list is sorted by."""
        figure = f" {SORTS[self._sort].text(kind, self.conditions)}"
        room = ROW_COLUMNS - len(figure)
        name = elided(f"{kind.faces[0]} {kind.name}", room)
        return Text(drawable(fitted(name, room) + figure), no_wrap=True)

    def _show_text(self) -> None:
        """Bring the inspectors' sheets and both bars up to date."""
        roster = self._types.values()
        tasks = self.environment.repertoire.tasks
        self.inspector.show(self.chosen, roster, self.conditions, tasks, self._pinned)
        if self._pinned:
            self.rival.show(self._pinned, roster, self.conditions, tasks, self.chosen)
        width = self.app.size.width - BAR_PADDING_COLUMNS
        self._filter_bar.set_lines(key_hints(self._filter_hints(), width))
        self._key_bar.set_lines(key_hints(self.legible(self._key_hints()), width))

    def _filter_hints(self) -> list[Hint]:
        depth = self.conditions.depth
        is_own_pace = self._level is not None and self._level.depth == depth
        hints = [
            Hint(str(len(self.listed)), f"of {len(self._types)}"),
            Hint("F", "all families" if self._family == "all" else self._family, "family"),
            Hint("S", f"by {self._sort}", "sort"),
            Hint("D", self.conditions.difficulty.name, "difficulty"),
            Hint(
                "-", "this level's pace" if is_own_pace else f"pace of level {depth}", "shallower"
            ),
            Hint("+", "", "deeper"),
        ]
        if self._announcement:
            hints.append(Hint("", self._announcement))
        return hints

    def _key_hints(self) -> list[Hint]:
        if self._pinned:
            comparing = [Hint("C", "stop", "compare"), Hint("V", "duel", "duel")]
        else:
            comparing = [Hint("C", "compare", "compare")]
        return [
            Hint("↑↓", "choose", "next"),
            Hint("PgUp/Dn", "scroll", "scroll-down"),
            Hint("/", "search", "search"),
            *comparing,
            Hint("Enter", "fight it", "fight"),
            Hint("Esc", "back", "back"),
        ]

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        action = ACTIONS_BY_KEY.get(report.name)
        if self.focused is self.search and action not in ACTIONS_WHILE_SEARCHING:
            return self._end_search_on(report)
        if action is None:
            return False
        if report.kind == "press" or action not in UNREPEATED_ACTIONS:
            self.perform(action)
        return True

    def _end_search_on(self, key: Key) -> bool:
        """Leave the search box on Enter, or clear it too on Esc. Other keys are the box's own."""
        if key.name not in ("enter", "escape"):
            return False
        if key.name == "escape":
            self.search.value = ""
        self.set_focus(self.options)
        return True

    def perform(self, action: str) -> None:
        handlers: Handlers = {
            "back": self._go_back,
            "fight": self._fight,
            "duel": self._duel,
            "search": partial(self.set_focus, self.search),
            "previous": partial(self._move_highlight, -1),
            "next": partial(self._move_highlight, 1),
            "scroll-up": partial(self._scroll_sheets, -SCROLL_ROWS),
            "scroll-down": partial(self._scroll_sheets, SCROLL_ROWS),
            "compare": self._toggle_comparing,
            "family": self._next_family,
            "sort": self._next_sort,
            "difficulty": self._next_difficulty,
            "shallower": partial(self._change_depth, -1),
            "deeper": partial(self._change_depth, 1),
        }
        handlers[action]()

    def _go_back(self) -> None:
        # Textual keeps an empty screen of its own at the bottom of the stack.
        if self.app.screen_stack[1] is self:
            self.shell.save_and_quit()
        else:
            self.leave()

    def _fight(self) -> None:
        if self.listed:
            self._practise(arena_for(self.chosen, self.conditions.depth, self._types))

    def _duel(self) -> None:
        if self._pinned and self.listed:
            seed = random.randrange(SEEDS)
            sides = (self._pinned.id, self.chosen.id)
            self._practise(duel_level(self._types, sides, (1, 1), seed), seed)

    def _practise(self, level: Level, seed: int = 0) -> None:
        """Open the level with the AI panel showing, in a game that is never saved or scored."""
        run = new_run("practice", level, seed=seed, difficulty=self.conditions.difficulty.name)
        session = Session.starting(run, level, self.environment.repertoire)
        self.shell.visit(Game(session, debug=True, practice_fight=not level.watching))

    def _move_highlight(self, step: int) -> None:
        if not self.listed:
            return
        row = ((self.options.highlighted or 0) + step) % len(self.listed)
        self.options.highlighted = row
        self._choose(self.listed[row])

    def _scroll_sheets(self, rows: int) -> None:
        for inspector in self._inspectors:
            inspector.scroller.scroll_relative(y=rows, animate=False)

    def _toggle_comparing(self) -> None:
        self._pinned = None if self._pinned else self.chosen
        self.set_class(self._pinned is not None, "-comparing")
        if self._pinned:
            self._move_highlight(1)
        # The sheets can be laid out only once the inspectors have their new widths.
        self.call_after_refresh(self._refill_list)

    def _next_family(self) -> None:
        self._family = _following(self._family, FAMILY_FILTERS)
        self._refill_list()

    def _next_sort(self) -> None:
        self._sort = _following(self._sort, SORTS)
        self._refill_list()

    def _next_difficulty(self) -> None:
        difficulty = _following(self.conditions.difficulty.name, DIFFICULTIES)
        self.conditions = self._conditions_at(difficulty, self.conditions.depth)
        self._refill_list()

    def _change_depth(self, step: int) -> None:
        depth = max(1, min(self._deepest, self.conditions.depth + step))
        self.conditions = self._conditions_at(self.conditions.difficulty.name, depth)
        self._refill_list()

    def _conditions_at(self, difficulty: str, depth: int) -> Conditions:
        """Return the conditions in the catalog's level, or the campaign's, at a depth's pace."""
        own = self._level
        pace = own if own and own.depth == depth else campaign_level(min(depth, LAST_DEMON_LEVEL))
        return Conditions(
            DIFFICULTIES[difficulty],
            depth,
            pace.chase,
            (own or pace).arsenal(),
            level_hp(own, self._types, difficulty) if own else {},
            partial(boss_of, difficulty=difficulty),
        )


def _following(current: str, options: Iterable[str]) -> str:
    """Return the option after the current one, going round from the last to the first."""
    names = list(options)
    return names[(names.index(current) + 1) % len(names)]


def _searchable_text(kind: EnemyType) -> str:
    words = (kind.id, kind.name, kind.family, kind.attack, *kind.resists, *kind.traits, *kind.tasks)
    titles = [task_title(key, kind) for key in kind.tasks]
    return " ".join([*words, *titles]).lower()
