"""The editor's text: its title, what is at the cursor, the problems, the palette and the hints."""

from app.editing import things
from app.editing.checker import Verdict
from app.editing.desk import TOOLS, Desk
from app.editing.level_file import LevelFile
from app.screens.editor.keys import CAPTIONS
from core.base.text import fitted
from core.render.image import colours
from core.space import tiles
from levels.editing.shapes import tile_at
from levels.problems import printable
from widgets.base.text_panel import Line, Span, flow, heading, key_hints, paragraph
from widgets.editor.plan import STYLES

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


def title(file: LevelFile, desk: Desk, width: int) -> Line:
    rows, (xs, ys) = desk.draft.level.rows, desk.box.spans
    state = "changed elsewhere" if file.is_stale else "not saved" * file.has_changes
    box = f"  selected {len(xs)} x {len(ys)}" * bool(desk.anchor)
    return [
        Span(fitted(printable(file.path.name), width // 3).rstrip(), colours.AMBER),
        Span(
            f"  {len(rows[0])} x {len(rows)}  at {desk.cursor[0]},{desk.cursor[1]}{box}  ",
            colours.GREY,
        ),
        Span(state, colours.YELLOW),
    ]


def facts(desk: Desk, verdict: Verdict, width: int) -> list[Line]:
    entries = list(dict.fromkeys(spot.entry for spot in desk.spots_here()))[:MOST_HERE]
    tile = TILE_NAMES.get(tile_at(desk.draft, desk.cursor), "wall")
    lines: list[Line] = [heading(tile, width, colours.WHITE)]
    lines += ([Span(things.caption(desk.draft, entry), action="change")] for entry in entries)
    count, checking = len(verdict.problems), verdict.revision != desk.draft.revision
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
    for number, problem in enumerate(verdict.problems[:20]):
        colour, mark = (colours.YELLOW, "?") if problem.is_warning else (colours.RED, "!")
        for line in paragraph(f"{mark} {printable(problem.message)}", width, colour)[:4]:
            lines.append([span._replace(action=f"problem {number}") for span in line])
    return lines


def palette(desk: Desk, width: int) -> list[Line]:
    def brush(tile: str) -> Span:
        ink, paper = (colours.INK, colours.WHITE) if tile == desk.brush else STYLES[tile][1:]
        text = f"[{tile}]" if tile == desk.brush else tile
        return Span(
            text, colours.WHITE if ink == STYLES[tiles.WALL][1] else ink, paper, f"brush {tile}"
        )

    tools = [
        Span(
            f"[{tool}]" if tool == desk.tool else f" {tool} ",
            colours.WHITE if tool == desk.tool else colours.GREY,
            action=f"tool {tool}",
        )
        for tool in TOOLS
    ]
    gap = [Span(" ")] * (width >= 100)
    return flow([[span for tile in BRUSHES for span in (brush(tile), *gap)], tools], width)


def hints(desk: Desk, width: int) -> list[Line]:
    if picking := desk.picking:
        listed = [("", f"Choose {picking.path[-1]} on the map.", "")]
        listed += [("Space", "add or take out", "pencil")] * picking.several
        listed += [("Enter", "done", "change"), ("Esc", "cancel", "menu")]
    elif desk.lifted:
        listed = [
            ("Arrows", "carry it", ""),
            ("M", "put it down", "move"),
            ("Esc", "cancel", "menu"),
        ]
    elif desk.pen_down:
        listed = [("Arrows", f"draw {desk.brush}", ""), ("Space", "lift the pencil", "pencil")]
    else:
        listed = [(CAPTIONS[action], action, action) for action in HINTS]
    return [*key_hints(listed, width), []][:2]
