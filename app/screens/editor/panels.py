"""The editor's text: its title, what is at the cursor, the problems, the palette and the hints."""

from app.editing import entries
from app.editing.checker import CheckResult
from app.editing.level_file import LevelFile
from app.editing.state import TOOLS, EditorState
from app.screens.editor.commands import COMMANDS
from core.base.text import fitted
from core.render.image import colours
from core.space import tiles
from levels.editing.shapes import tile_at
from levels.problems import printable
from widgets.base.text_panel import Line, Span, flow, heading, key_hints, paragraph
from widgets.editor.map_drawing import FAINT_INK, TILE_LOOKS

BRUSHES = ".#12345DBRYSTX@=_~,"
TILE_NAMES = {
    tiles.FLOOR: "floor",
    tiles.START: "the start",
    tiles.DOOR: "door",
    tiles.SECRET: "secret wall",
    tiles.SWITCH: "switch",
    tiles.EXIT: "exit",
    tiles.WATER: "water",
    "3": "wall with a lamp",
    **tiles.NAMES,
    **{tile: f"{key} door" for tile, key in tiles.LOCKS.items()},
}
MOST_ENTRIES_HERE = 3  # The side panel names this many of the entries at the cursor.
MOST_PROBLEMS = 20  # It lists this many problems, and Q has the rest.
PROBLEM_ROWS = 4  # A longer message is cut there, and shown whole when it is chosen.
ROOMY_WIDTH = 100  # On a screen this wide, the palette has spaces between its brushes.
HINT_ROWS = 2
# The hints run in this order, and a narrow screen loses those at the end.
HINTED = (
    "help", "play", "save", "undo", "select", "room", "enemy", "pickup", "prop", "area", "trigger",
    "change", "overlay", "problems", "everything", "settings", "design", "wire", "pencil", "fill",
    "copy", "paste", "move", "resize", "delete", "redo", "menu",
)  # fmt: skip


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
    tile_name = TILE_NAMES.get(tile_at(state.draft, state.cursor), "wall")
    lines: list[Line] = [heading(tile_name, width, colours.WHITE)]
    for entry in state.entries_here()[:MOST_ENTRIES_HERE]:
        lines.append([Span(entries.caption(state.draft, entry), action="change")])
    lines.append(_problems_heading(state, result, width))
    for number, problem in enumerate(result.problems[:MOST_PROBLEMS]):
        colour = colours.YELLOW if problem.is_warning else colours.RED
        mark = "?" if problem.is_warning else "!"
        wrapped = paragraph(f"{mark} {printable(problem.message)}", width, colour)
        for line in wrapped[:PROBLEM_ROWS]:
            lines.append([span._replace(action=f"problem {number}") for span in line])
    return lines


def _problems_heading(state: EditorState, result: CheckResult, width: int) -> Line:
    count = len(result.problems)
    if count:
        return heading("1 problem" if count == 1 else f"{count} problems", width, colours.AMBER)
    if result.revision != state.draft.revision:
        return heading("checking", width, colours.GREY)
    return heading("no problems", width, colours.GREEN)


def palette(state: EditorState, width: int) -> list[Line]:
    """Return the brushes and the mouse's tools, each of which can be clicked."""
    brushes = []
    for tile in BRUSHES:
        brushes.append(_brush(tile, is_chosen=tile == state.brush))
        if width >= ROOMY_WIDTH:
            brushes.append(Span(" "))
    tools = []
    for number, tool in enumerate(TOOLS):
        if tool == state.tool:
            tools.append(Span(f"[{tool}]", colours.WHITE, action=f"tool {number}"))
        else:
            tools.append(Span(f" {tool} ", colours.GREY, action=f"tool {number}"))
    return flow([brushes, tools], width)


def _brush(tile: str, *, is_chosen: bool) -> Span:
    action = f"brush {tile}"
    if is_chosen:
        return Span(f"[{tile}]", colours.INK, colours.WHITE, action)
    look = TILE_LOOKS[tile]
    ink = colours.WHITE if look.ink == FAINT_INK else look.ink
    return Span(tile, ink, look.paper, action)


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
    return [_hint(name, name) for name in HINTED]


def _hint(command_name: str, label: str) -> tuple[str, str, str]:
    return COMMANDS[command_name].key, label, command_name
