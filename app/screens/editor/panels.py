"""The editor's text: its title, what is at the cursor, the problems and the hints."""

from app.editing import entries
from app.editing.checker import CheckResult
from app.editing.level_file import LevelFile
from app.editing.problem_words import in_words
from app.editing.state import EditorState
from app.screens.editor.commands import COMMANDS
from app.screens.editor.help import name_of_tile
from core.base.text import fitted
from core.render.image import colours
from core.space.relief import UNDRAWN, height_of_notch
from levels.editing.shapes import tile_at
from levels.problems import printable
from widgets.base.text_panel import Line, Span, heading, key_hints, paragraph

MOST_ENTRIES_HERE = 3  # The side panel names this many of the entries at the cursor.
MOST_PROBLEMS = 20  # It lists this many problems, and Q has the rest.
# A message that is longer than this loses its cure, and is shown whole when it is chosen. The only
# problem of a level is never cut.
PROBLEM_ROWS = 4
HINT_ROWS = 2
# The hints run in this order, and a narrow screen loses those at the end.
HINTED = {
    "map": (
        "help", "layer", "play", "save", "undo", "select", "room", "enemy", "pickup", "prop",
        "area", "trigger", "change", "problems", "overlay", "everything", "settings", "design",
        "wire", "pencil", "fill", "copy", "paste", "move", "raise", "lower", "stair", "lift",
        "resize", "delete", "redo", "menu",
    ),
    "floors": (
        "help", "layer", "brush", "raise", "lower", "stair", "lift", "select", "fill", "pencil",
        "play", "save", "undo", "change", "problems", "copy", "paste", "move", "redo", "menu",
    ),
    "zones": (
        "help", "layer", "area", "brush", "select", "fill", "pencil", "change", "play", "save",
        "undo", "trigger", "problems", "copy", "paste", "move", "redo", "menu",
    ),
}  # fmt: skip
HINTED_FOR_SELECTION = (
    "help", "pencil", "room", "area", "raise", "lower", "stair", "lift", "copy", "move", "layer",
    "undo", "menu",
)  # fmt: skip
_TYPING_HINTS = {"floors": ("0-9", "paint", ""), "zones": (".", "rub out", "")}


def title(file: LevelFile, state: EditorState, width: int, *, is_kept: bool) -> Line:
    """Return the top line. `is_kept` is False while unsaved work cannot be written aside."""
    name = fitted(printable(file.path.name), width // 3).rstrip()
    rows = state.draft.level.rows
    x, y = state.cursor
    figures = f"  {len(rows[0])} x {len(rows)}  at {x},{y}  "
    if state.anchor:
        xs, ys = state.box.spans
        figures += f"selected {len(xs)} x {len(ys)}  "
    return [Span(name, colours.AMBER), Span(figures, colours.GREY), _status(file, is_kept)]


def _status(file: LevelFile, is_kept: bool) -> Span:
    if not is_kept:
        return Span("not saved, and not kept", colours.RED)
    if file.is_stale:
        return Span("changed elsewhere", colours.YELLOW)
    return Span("not saved" if file.has_changes else "", colours.YELLOW)


def facts(state: EditorState, result: CheckResult, width: int) -> list[Line]:
    """Return the side panel: what is at the cursor, and then the level's problems."""
    lines: list[Line] = [heading(_cell_in_words(state), width, colours.WHITE)]
    letter = state.draft.layer_at("zones", state.cursor)
    if letter != UNDRAWN and not any(spot.key == "zone" for spot in state.spots_here()):
        lines.append([Span(f"zone {letter}, of no area yet", colours.GREY)])
    for entry in state.entries_here()[:MOST_ENTRIES_HERE]:
        lines.append([Span(entries.caption(state.draft, entry), action="change")])
    lines.append(_problems_heading(state, result, width))
    for number, problem in enumerate(result.problems[:MOST_PROBLEMS]):
        colour = colours.YELLOW if problem.is_warning else colours.RED
        mark = "?" if problem.is_warning else "!"
        text = f"{mark} {in_words(state.draft, problem)}"
        wrapped = paragraph(text, width, colour)
        if len(result.problems) > 1 and len(wrapped) > PROBLEM_ROWS:
            fault, _, _ = text.partition("; ")
            wrapped = paragraph(fault, width, colour)[:PROBLEM_ROWS]
        for line in wrapped:
            lines.append([span._replace(action=f"problem {number}") for span in line])
    return lines


def _cell_in_words(state: EditorState) -> str:
    """Return what the cursor's cell is, with the height of its floor if it has one."""
    name = name_of_tile(tile_at(state.draft, state.cursor))
    if not state.draft.has_floor(state.cursor):
        return name
    return f"{name}, height {height_of_notch(state.draft.layer_at('floors', state.cursor)):g}"


def _problems_heading(state: EditorState, result: CheckResult, width: int) -> Line:
    count = len(result.problems)
    if count:
        return heading("1 problem" if count == 1 else f"{count} problems", width, colours.AMBER)
    if result.revision != state.draft.revision:
        return heading("checking", width, colours.GREY)
    return heading("no problems", width, colours.GREEN)


def hints(state: EditorState, width: int) -> list[Line]:
    """Return the keys that matter now, with a blank row below if they fill only one."""
    return [*key_hints(_hints_for(state), width), []][:HINT_ROWS]


def _hints_for(state: EditorState) -> list[tuple[str, str, str]]:
    if state.picking:
        listed = [("", f"Choose {state.picking.path[-1]} on the map.", "")]
        if state.picking.takes_several:
            listed.append(_hint("pencil", "add or take out"))
        return [*listed, _hint("change", "done"), _hint("menu", "cancel")]
    if state.lifted:
        return [("Arrows", "carry it", ""), _hint("move", "put it down"), _hint("menu", "cancel")]
    if state.pen_down:
        return [("Arrows", f"draw {state.brush}", ""), _hint("pencil", "lift the pencil")]
    if state.anchor:
        labels = {"pencil": f"paint {state.brush}", "menu": "cancel"}
        return [_hint(name, labels.get(name, name)) for name in HINTED_FOR_SELECTION]
    labels = {"layer": state.next_layer}
    if state.layer == "floors":
        labels["brush"] = "any height"
    elif state.layer == "zones":
        labels |= {"brush": "choose a zone", "area": "new zone"}
    listed = [_hint(name, labels.get(name, name)) for name in HINTED[state.layer]]
    if state.layer in _TYPING_HINTS:
        listed.insert(2, _TYPING_HINTS[state.layer])
    return listed


def _hint(command_name: str, label: str) -> tuple[str, str, str]:
    return COMMANDS[command_name].key, label, command_name
