"""Commands that add to a level: things, areas, triggers and enemy types of its own."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from app.editing import entries
from app.screens.editor.actions.changing import open_form
from app.screens.editor.context import EditorContext
from app.screens.editor.picker import EnemyPicker
from app.screens.menus.menu import Choice
from app.screens.menus.prompt import Prompt
from core.catalog.themes import PROPS, Prop
from core.geometry import centre_of
from core.play.pickups import PICKUPS
from core.space.relief import UNDRAWN
from levels.editing import zones
from levels.editing.draft import EditError
from levels.toml.document import plain_name

FIRST_ENEMY = "imp"  # The list of enemies starts on this one, until another has been placed.
DEFAULT_CAUSE = {"time": 5}  # A new trigger has this cause if the cursor suggests none.
# An entry of each of these lists suggests a cause, whose value is under one of the entry's keys.
_SUGGESTED_CAUSES = {
    "pickups": ("pickup", "type"),
    "enemies": ("dead", "tag"),
    "areas": ("enter", "name"),
}


def enemy(editor: EditorContext) -> None:
    place = partial(editor.attempt, _place, editor, "enemies")
    first = editor.last_placed.get("enemies", FIRST_ENEMY)
    editor.show(EnemyPicker("Place an enemy", editor.draft.level.types.values(), place, first))


def pickup(editor: EditorContext) -> None:
    _offer_types(editor, "pickups", {name: kind.message for name, kind in PICKUPS.items()})


def prop(editor: EditorContext) -> None:
    notes = {name: _about_prop(kind) for name, kind in PROPS.items()}
    _offer_types(editor, "props", notes)


def _about_prop(kind: Prop) -> str:
    if kind.hangs:
        return "hangs from the ceiling"
    return "gives light" if kind.light else f"{kind.height:g} high"


def _offer_types(editor: EditorContext, list_name: str, notes: Mapping[str, str]) -> None:
    """List the types that can be placed, each with its note, starting on the last one placed."""
    choices = [
        Choice(kind, partial(_place, editor, list_name, kind), note) for kind, note in notes.items()
    ]
    last = editor.last_placed.get(list_name)
    first = list(notes).index(last) if last else 0
    editor.offer_list(f"Place a {entries.SINGULAR[list_name]}", choices, first)


def _place(editor: EditorContext, list_name: str, kind: str) -> None:
    editor.last_placed[list_name] = kind
    editor.draft.add(list_name, {"type": kind, "at": list(centre_of(editor.state.cursor))})
    editor.announce(f"Placed {kind}. Enter changes it, and Del removes it")


def area(editor: EditorContext) -> None:
    """Make the selection an area with a name of its own, and open its form.

    On the zones, it is an area of a zone, which can then be painted to any shape.
    """
    xs, ys = editor.state.box.spans
    taken = {area.name for area in editor.draft.level.areas}
    names = (f"area{number}" for number in count(1))
    name = next(name for name in names if name not in taken)
    place: dict[str, Any] = {"from": [xs[0], ys[0]], "to": [xs[-1], ys[-1]]}
    with editor.draft.one_step():
        if editor.state.layer == "zones":
            place = {"zone": _zone_for_new_area(editor)}
        entry = editor.draft.add("areas", {"name": name, **place})
    editor.state.anchor = None
    open_form(editor, entry, (*entry, "name"))


def _zone_for_new_area(editor: EditorContext) -> str:
    """Return the zone at the cursor if it has no area yet, or else paint a new one."""
    state = editor.state
    letter = editor.draft.layer_at("zones", state.cursor)
    has_area = any(spot.key == "zone" for spot in state.spots_here())
    if letter != UNDRAWN and not has_area and state.anchor is None:
        state.brush = letter
    elif any(map(editor.draft.level.is_on_map, state.box.cells)):
        state.paint(next(zones.free_letters(editor.draft)))
    else:
        raise EditError("That is off the map")
    return state.brush


def trigger(editor: EditorContext) -> None:
    entry = editor.draft.add("triggers", {"when": _suggested_cause(editor)})
    open_form(editor, entry, (*entry, "spawn"))


def _suggested_cause(editor: EditorContext) -> Mapping[str, Any]:
    """Guess a new trigger's cause from what is at the cursor."""
    if editor.state.is_on_switch:
        return {"switch": list(editor.state.cursor)}
    for spot in editor.state.spots_here():
        if spot.list_name in _SUGGESTED_CAUSES:
            cause, key = _SUGGESTED_CAUSES[spot.list_name]
            value = editor.draft.get((*spot.entry, key))
            if value:
                return {cause: value}
    return DEFAULT_CAUSE


def design(editor: EditorContext) -> None:
    """List the level's own enemy types, to change one or to start another."""
    choices = [Choice("A new type…", partial(_choose_base, editor))]
    own_types = editor.draft.get(("types",))
    if isinstance(own_types, dict):
        for name in own_types:
            if name in editor.draft.level.types:
                choices.append(Choice(name, partial(open_form, editor, ("types", name))))
    editor.offer_list("Design an enemy", choices)


def _choose_base(editor: EditorContext) -> None:
    kinds = editor.draft.level.types.values()
    editor.show(EnemyPicker("Start from", kinds, partial(_name_type, editor), FIRST_ENEMY))


def _name_type(editor: EditorContext, base: str) -> None:
    def fault_in(name: str) -> str:
        if not re.fullmatch(r"\w{1,40}", plain_name(name)):
            return "Use up to 40 letters, digits and spaces."
        if plain_name(name) in editor.draft.level.types:
            return "That name is taken."
        return ""

    def create(name: str) -> None:
        path = ("types", plain_name(name))
        editor.draft.put(path, {"base": base})
        if path[1] in editor.draft.level.types:
            open_form(editor, path, (*path, "hp"))

    act = partial(editor.attempt, create)
    editor.show(Prompt("A new type", "What is it called?", fault_in, act))
