"""Commands for the ground: choosing a layer and its brush, raising floors, stairs and lifts."""

from functools import partial

from app.editing import entries
from app.screens.editor.actions.changing import open_form
from app.screens.editor.context import EditorContext
from app.screens.menus.menu import Choice
from app.screens.menus.prompt import Prompt
from core.render.maps.heights import LEDGE_ACROSS, LEDGE_DOWN, LIFT, STAIR
from core.space.relief import MAX_FLOOR, NOTCHES_PER_UNIT, UNDRAWN
from levels.editing import heights, zones
from levels.editing.draft import EditError
from levels.editing.spots import zone_areas_in

SIGNS = f"{STAIR} is a step, {LEDGE_DOWN} and {LEDGE_ACROSS} a ledge, {LIFT} a lift"
_INTRODUCTIONS = {
    "map": "The map. Type a map character to paint it",
    "floors": f"Floors, in notches of 0.2, so 6 is 1.2. {SIGNS}",
    "zones": "Zones, which are areas of any shape. A starts one, and Space or F adds to it",
}


def next_layer(editor: EditorContext) -> None:
    state = editor.state
    state.layer = state.next_layer
    editor.announce(_INTRODUCTIONS[state.layer])


def choose_brush(editor: EditorContext) -> None:
    """List the heights or the zones, and paint with the one that is chosen."""
    state = editor.state
    if state.layer == "map":
        return  # There the key is a door, and gets this far only while positions are being picked.
    if state.layer == "floors":
        heading = "Paint a height"
        labels = {
            heights.character_of(notch): f"{heights.height_of(notch):.1f}"
            for notch in range(heights.TOP_NOTCH + 1)
        }
    else:
        heading = "Paint a zone"
        labels = {letter: f"zone {letter}" for letter in zones.drawn_letters(editor.draft)}
        for entry, letter in zone_areas_in(editor.draft.data):
            if letter in labels:
                labels[letter] = entries.caption(editor.draft, entry)
        labels[UNDRAWN] = "no zone"
    choices = [Choice(label, partial(state.paint, brush), brush) for brush, label in labels.items()]
    first = list(labels).index(state.brush) if state.brush in labels else 0
    editor.offer_list(heading, choices, first)


def raise_floors(editor: EditorContext) -> None:
    heights.shift(editor.draft, editor.state.box, 1)


def lower_floors(editor: EditorContext) -> None:
    heights.shift(editor.draft, editor.state.box, -1)


def stair(editor: EditorContext) -> None:
    """Make the selection a stair. If the floors at its ends are level, ask where it should go."""
    box = editor.state.box
    found = heights.find_stair(editor.draft, box)

    def lay(wanted: heights.Stair) -> None:
        heights.lay_stair(editor.draft, wanted, box)
        editor.state.anchor = None
        start = heights.height_of(wanted.first)
        editor.announce(f"Laid a stair from {start:g} to {heights.height_of(wanted.last):g}")

    def fault_in(answer: str) -> str:
        notch = _notch_in(answer)
        if notch is None:
            return f"Give a height from 0 to {MAX_FLOOR:g}, in steps of 0.2."
        return heights.why_too_steep(found._replace(last=notch))

    def lay_to(answer: str) -> None:
        editor.attempt(lay, found._replace(last=_notch_in(answer) or 0))

    if found.first != found.last:
        lay(found)
        return
    highest = found.first + heights.STEP_NOTCHES * (len(found.run) - 1)
    offered = heights.height_of(min(highest, heights.usual_goal(found.first)))
    question = f"It starts at {heights.height_of(found.first):g}. How high is the cursor's end?"
    editor.show(Prompt("A stair", question, fault_in, lay_to, f"{offered:g}"))


def _notch_in(answer: str) -> int | None:
    """Return the notch of a typed height, or None if a floor cannot have that height."""
    try:
        notches = round(float(answer.replace(",", ".")) * NOTCHES_PER_UNIT, 6)
    except ValueError:
        return None
    return int(notches) if notches in range(heights.TOP_NOTCH + 1) else None


def lift(editor: EditorContext) -> None:
    """Make the selection a lift to the floor beside it, and open its form."""
    draft = editor.draft
    box = editor.state.box
    cells = heights.floor_cells(draft, box.cells)
    if any(spot.list_name == "lifts" and box.holds(spot.cell) for spot in draft.spots):
        raise EditError("A lift is there already. On it, Enter changes it and W picks its cells")
    if len({heights.notch_at(draft, cell) for cell in cells}) > 1:
        raise EditError("A lift's cells need one height, and these differ")
    editor.state.anchor = None
    at = [list(cell) for cell in cells]
    entry = draft.add("lifts", {"at": at, "to": heights.other_height(draft, cells)})
    open_form(editor, entry, (*entry, "to"))
