"""The search screen's keys, and the page that explains them and the picture."""

from collections.abc import Callable
from typing import NamedTuple

from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from app.screens.search.stepper import Stepper
from app.searches.race import END
from core.render.image import colours
from widgets.base.text_panel import Span, flow, paragraph

LEAP = 10  # The keys that go further go this many steps or cells.
PAGE_WIDTH = 74  # Two columns of keys fit in this, on a screen of 80.


class Command(NamedTuple):
    keys: str  # The names of its keys have spaces between them.
    run: Callable[[Stepper], None]
    repeats: bool = True  # It goes on while its key is held.


COMMANDS = {
    "play": Command("space", Stepper.play_or_pause, repeats=False),
    "step": Command(".", lambda stepper: stepper.go_by(1)),
    "step-back": Command(",", lambda stepper: stepper.go_by(-1)),
    "leap": Command("] pagedown", lambda stepper: stepper.go_by(LEAP)),
    "leap-back": Command("[ pageup", lambda stepper: stepper.go_by(-LEAP)),
    "first": Command("home", lambda stepper: stepper.go_to(0)),
    "last": Command("end e", lambda stepper: stepper.go_to(END)),
    "slower": Command("-", lambda stepper: stepper.change_speed(-1)),
    "faster": Command("= +", lambda stepper: stepper.change_speed(1)),
    "left": Command("left", lambda stepper: stepper.move_cursor(-1, 0)),
    "right": Command("right", lambda stepper: stepper.move_cursor(1, 0)),
    "up": Command("up", lambda stepper: stepper.move_cursor(0, -1)),
    "down": Command("down", lambda stepper: stepper.move_cursor(0, 1)),
    "zoom-in": Command("i", lambda stepper: stepper.zoom_by(1)),
    "zoom-out": Command("o", lambda stepper: stepper.zoom_by(-1)),
    "fit": Command("f", Stepper.fit),
    "next": Command("tab", lambda stepper: stepper.select_next(1)),
    "previous": Command("shift+tab", lambda stepper: stepper.select_next(-1)),
    "solo": Command("enter", Stepper.toggle_solo, repeats=False),
    "start": Command("s", Stepper.place_start),
    "goal": Command("g", Stepper.place_goal),
    "wall": Command("w", Stepper.toggle_wall, repeats=False),
    "reset": Command("r", Stepper.reset),
    "hide-cursor": Command("c", Stepper.hide_cursor),
}
ACTION_BY_KEY = {
    **{key: name for name, command in COMMANDS.items() for key in command.keys.split()},
    **dict.fromkeys(("f1", "?"), "help"),
    **dict.fromkeys(("escape", "q"), "leave"),
}

_IDEA = (
    "A search keeps a list of open cells, which it has seen but not tried. At each step it takes "
    "one, closes it, and opens its neighbours. Searches differ in the one that they take."
)
_TERMS = (
    ("g", "the length of the best way found from the start to a cell"),
    ("h", "a guess at the way that is left, as if there were no walls"),
    ("parent", "the cell that this way came from; parents lead back to the start"),
)
_LOOKING = (
    ("Space", "play or pause"),
    ("- =", "slower, faster"),
    (", .", "one step back, on"),
    ("[ ]", "ten steps back, on"),
    ("Home End", "first step, last step"),
    ("I O", "zoom, as the wheel does"),
    ("arrows", "point at a cell"),
    ("F", "fit the view"),
    ("C", "put the cursor away"),
)
_RACING = (("Tab", "next search"), ("Enter", "show it alone, or all"))
_EDITING = (
    ("S G", "put the start, goal here"),
    ("W", "draw or rub out a wall"),
    ("R", "reset walls and ends"),
)
_MOUSE = "With the mouse, drag S or G to move it, or drag elsewhere to draw walls."


class SearchHelp(Menu):
    NARROWEST = PAGE_WIDTH + FRAME_COLUMNS

    def __init__(self, *, can_edit: bool) -> None:
        keys = (*_LOOKING, *_RACING, *_EDITING) if can_edit else _LOOKING
        items = [[Span(f"{key:>8} ", colours.AMBER), Span(f"{does:<26}")] for key, does in keys]
        terms = [[Span(f"{term:>8} ", colours.CYAN), Span(meaning)] for term, meaning in _TERMS]
        page = [*paragraph(_IDEA, PAGE_WIDTH), *terms, [], *flow(items, PAGE_WIDTH)]
        if can_edit:
            page += paragraph(_MOUSE, PAGE_WIDTH, colours.GREY)
        super().__init__("How a search works", [Choice("Back", do_nothing)], body=page)
