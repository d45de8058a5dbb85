"""The editor's text: its title, what is at the cursor, the problems, the palette and the hints."""

from app.editing import things
from app.editing.checker import CheckResult
from app.editing.level_file import LevelFile
from app.editing.state import TOOLS, EditorState
from app.screens.editor.keys import CAPTIONS
from core.base.text import fitted
from core.render.image import colours
from core.space import tiles
from levels.editing.shapes import tile_at
from levels.problems import printable
from widgets.base.text_panel import Line, Span, flow, heading, key_hints, paragraph
from widgets.editor.map_drawing import STYLES

BRUSHES = ".#12345DBRYSTX@=_~,"
TILE_NAMES = {
    tiles.FLOOR: "floor", tiles.START: "the start", tiles.DOOR: "door", tiles.SECRET: "secret wall",
    tiles.SWITCH: "switch", tiles.EXIT: "exit", tiles.WATER: "water", "3": "wall with a lamp",
    **tiles.NAMES, **{tile: f"{key} door" for tile, key in tiles.LOCKS.items()},
}  # fmt: skip
MOST_HERE = 3
HINTS = (
    "help", "play", "save", "undo", "select", "room", "enemy", "pickup", "prop", "area", "trigger",
    "change", "overlay", "problems", "everything", "settings", "design", "wire", "pencil", "fill",
    "copy", "paste", "move", "resize", "delete", "redo", "menu",
)  # fmt: skip


def title(file: LevelFile, state: EditorState, width: int) -> Line:
    rows, (xs, ys) = state.draft.level.rows, state.box.spans
    status = "changed elsewhere" if file.is_stale else "not saved" * file.has_changes
    box = f"  selected {len(xs)} x {len(ys)}" * bool(state.anchor)
    return [
        Span(fitted(printable(file.path.name), width // 3).rstrip(), colours.AMBER),
        Span(
            f"  {len(rows[0])} x {len(rows)}  at {state.cursor[0]},{state.cursor[1]}{box}  ",
            colours.GREY,
        ),
        Span(status, colours.YELLOW),
    ]


def facts(state: EditorState, result: CheckResult, width: int) -> list[Line]:
    entries = list(dict.fromkeys(spot.entry for spot in state.spots_here()))[:MOST_HERE]
    tile = TILE_NAMES.get(tile_at(state.draft, state.cursor), "wall")
    lines: list[Line] = [heading(tile, width, colours.WHITE)]
    lines += ([Span(things.caption(state.draft, entry), action="change")] for entry in entries)
    count, checking = len(result.problems), result.revision != state.draft.revision
    said = (
        f"{count} problem{'s' * (count > 1)}"
        if count
        else "checking"
        if checking
        else "no problems"
    )
    lines.append(
        heading(
            said, width, colours.AMBER if count else colours.GREY if checking else colours.GREEN
        )
    )
    for number, problem in enumerate(result.problems[:20]):
        colour, mark = (colours.YELLOW, "?") if problem.is_warning else (colours.RED, "!")
        for line in paragraph(f"{mark} {printable(problem.message)}", width, colour)[:4]:
            lines.append([span._replace(action=f"problem {number}") for span in line])
    return lines


def palette(state: EditorState, width: int) -> list[Line]:
    def brush(tile: str) -> Span:
        ink, paper = (colours.INK, colours.WHITE) if tile == state.brush else STYLES[tile][1:]
        text = f"[{tile}]" if tile == state.brush else tile
        return Span(
            text, colours.WHITE if ink == STYLES[tiles.WALL][1] else ink, paper, f"brush {tile}"
        )

    tools = [
        Span(
            f"[{tool}]" if tool == state.tool else f" {tool} ",
            colours.WHITE if tool == state.tool else colours.GREY,
            action=f"tool {tool}",
        )
        for tool in TOOLS
    ]
    gap = [Span(" ")] * (width >= 100)
    return flow([[span for tile in BRUSHES for span in (brush(tile), *gap)], tools], width)


def hints(state: EditorState, width: int) -> list[Line]:
    if picking := state.picking:
        listed = [("", f"Choose {picking.path[-1]} on the map.", "")]
        listed += [("Space", "add or take out", "pencil")] * picking.several
        listed += [("Enter", "done", "change"), ("Esc", "cancel", "menu")]
    elif state.lifted:
        listed = [
            ("Arrows", "carry it", ""),
            ("M", "put it down", "move"),
            ("Esc", "cancel", "menu"),
        ]
    elif state.pen_down:
        listed = [("Arrows", f"draw {state.brush}", ""), ("Space", "lift the pencil", "pencil")]
    else:
        listed = [(CAPTIONS[action], action, action) for action in HINTS]
    return [*key_hints(listed, width), []][:2]
