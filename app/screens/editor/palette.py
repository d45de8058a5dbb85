"""The editor's palette: the brushes and the mouse's tools, each of which can be clicked."""

from app.editing.state import TOOLS, EditorState
from app.screens.editor.help import BRUSHES
from core.render.image import colours
from core.space import tiles
from core.space.relief import UNDRAWN, height_of_notch
from levels.editing import zones
from widgets.base.text_panel import Line, Span, flow
from widgets.editor.map_drawing import FAINT_INK, FLOOR_PAPER, TILE_LOOKS

LOW_FLOORS = ".123456789"  # The palette has these heights, and B lists the rest.
MOST_ZONE_BRUSHES = 12
NAMED_WIDTH = 78  # Any narrower than this, the palette has no room for names or spaces.
ROOMY_WIDTH = 118  # From this width, it has room for every name.
_GROUPS = {
    "floor": ".", "walls": "#12345", "doors": "DBRYS", "switch": "T", "exit": "X", "start": "@",
    "other": "=_~,%/",
}  # fmt: skip
_ROOMY_GROUPS = {
    "floor": ".", "walls": "#12345", "door": "D", "locked": "BRY", "secret": "S", "switch": "T",
    "exit": "X", "start": "@", "grate": "=", "pit": "_", "liquid": "~", "water": ",",
    "window": "%", "slant": "/",
}  # fmt: skip


def palette(state: EditorState, width: int) -> list[Line]:
    layer = [Span(state.layer, colours.AMBER, action="layer")]
    groups = _groups_of(state, width)
    brushes = [_group(state, name, characters) for name, characters in groups.items()]
    if state.layer == "floors":
        brushes.append([Span(f"= {height_of_notch(state.brush):.1f} high", action="brush")])
    label = [Span("mouse ", colours.GREY)] if width >= NAMED_WIDTH else []
    return flow([layer, *brushes, [*label, *_tools(state)]], width)


def _groups_of(state: EditorState, width: int) -> dict[str, str]:
    """Return the brushes on offer, by the names of their groups. The one in use is among them."""
    if state.layer == "map":
        if width < NAMED_WIDTH:
            return {"": BRUSHES}
        return _ROOMY_GROUPS if width >= ROOMY_WIDTH else _GROUPS
    name = "notches"
    offered = LOW_FLOORS
    if state.layer == "zones":
        name = "letters"
        offered = UNDRAWN + "".join(zones.drawn_letters(state.draft)[:MOST_ZONE_BRUSHES])
    if state.brush not in offered:
        offered += state.brush
    return {name if width >= NAMED_WIDTH else "": offered}


def _group(state: EditorState, name: str, characters: str) -> Line:
    """Return some brushes. After a name they stand apart, and a click on it takes the first."""
    if not name:
        return [_brush(state, character) for character in characters]
    spans = [Span(name, colours.GREY, action=f"brush {characters[0]}")]
    for character in characters:
        spans += [Span(" "), _brush(state, character)]
    return spans


def _brush(state: EditorState, character: str) -> Span:
    action = f"brush {character}"
    if character == state.brush:
        return Span(f"[{character}]", colours.INK, colours.WHITE, action)
    if state.layer != "map":
        return Span(character, colours.WHITE, FLOOR_PAPER, action)
    look = TILE_LOOKS[character]
    is_faint = look.ink == FAINT_INK or character == tiles.PIT
    ink = colours.WHITE if is_faint else look.ink
    return Span(character, ink, look.paper, action)


def _tools(state: EditorState) -> Line:
    tools = []
    for number, tool in enumerate(TOOLS):
        if tool == state.tool:
            tools.append(Span(f"[{tool}]", colours.WHITE, action=f"tool {number}"))
        else:
            tools.append(Span(f" {tool} ", colours.GREY, action=f"tool {number}"))
    return tools
