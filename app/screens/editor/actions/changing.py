"""Commands that find, change, wire and remove the entries that a level already has."""

from collections.abc import Callable, Mapping
from functools import partial

from app.editing import entries
from app.editing.form import LEVEL, Row, enter
from app.editing.problem_words import in_words
from app.editing.state import Picking
from app.screens.editor.context import EditorContext
from app.screens.editor.forms import FormScreen
from app.screens.menus.menu import Choice, do_nothing
from core.catalog.weapons import WEAPON_ORDER
from core.geometry import Cell
from levels.editing import shapes
from levels.editing.draft import EditError
from levels.problems import KeyPath, shorten
from levels.reading.schema import LISTS, fields_of

LONGEST_HEADING = 40  # This many characters fit the border of the narrowest menu.
_WIRED_KEYS = {"switches": "toggles", "enemies": "patrol", "lifts": "at"}


def open_form(editor: EditorContext, path: KeyPath, first: KeyPath = ()) -> None:
    """Open the form for the level's settings, an entry, a weapon or a type, on `first`."""
    if path == LEVEL:
        title = "The level"
    elif path[0] == "weapons" and isinstance(editor.draft.get(path) or {}, dict):
        title = f"The {path[1]}"
    elif not isinstance(editor.draft.get(path), dict):
        raise EditError("This entry is not a table; mend it in a text editor")
    elif path[0] == "types":
        title = f"The type {path[1]}"
    else:
        title = entries.SINGULAR[str(path[0])].title()

    def pick(row: Row) -> None:
        editor.state.start_picking(row.path, row.hint, returns_to_form=True)

    save = partial(editor.screen.perform, "save")
    editor.show(FormScreen(editor.draft, path, title, pick=pick, save=save, first=first))


def settings(editor: EditorContext) -> None:
    open_form(editor, LEVEL)


def weapons(editor: EditorContext) -> None:
    """List the weapons, each with the figures that this level gives it, to change one."""
    paths: list[KeyPath] = [("weapons", name) for name in WEAPON_ORDER]
    choices = [
        Choice(entries.weapon_caption(editor.draft, path), partial(open_form, editor, path))
        for path in paths
    ]
    editor.offer_list("Change a weapon", choices)


def change(editor: EditorContext) -> None:
    """Finish picking or carrying, or else open the form of what is at the cursor."""
    state = editor.state
    has_only_areas = all(spot.list_name == "areas" for spot in state.spots_here())
    if state.picking:
        _finish_picking(editor, state.picking)
    elif state.lifted:
        state.move()
    elif state.is_on_switch and has_only_areas:
        wire(editor)
    else:
        acts = {entry: partial(open_form, editor, entry) for entry in state.entries_here()}
        _do_one_of(editor, "Change which?", acts)


def _finish_picking(editor: EditorContext, picking: Picking) -> None:
    complaint = enter(editor.draft, picking.path, editor.state.finish_picking(picking))
    editor.announce(complaint)
    if picking.returns_to_form:
        open_form(editor, picking.path[:2], picking.path)


def wire(editor: EditorContext) -> None:
    """Begin to pick a switch's walls, an enemy's patrol, or a lift's cells."""
    state = editor.state
    wirable = [
        spot.entry
        for spot in state.spots_here()
        if spot.key == "at" and spot.list_name in _WIRED_KEYS
    ]
    if wirable:
        entry = wirable[0]
    elif state.is_on_switch:
        entry = editor.draft.add("switches", {"at": list(state.cursor), "toggles": []})
    else:
        raise EditError("Put the cursor on a switch, T, an enemy or a lift first")
    list_name = str(entry[0])
    key = _WIRED_KEYS[list_name]
    state.start_picking((*entry, key), fields_of(LISTS[list_name])[key].hint)


def delete(editor: EditorContext) -> None:
    """Remove what is at the cursor. An area goes only if nothing else is there."""
    spots = editor.state.spots_here()
    candidates = [spot for spot in spots if spot.list_name != "areas"] or spots
    acts = {spot.entry: partial(shapes.remove, editor.draft, spot) for spot in candidates}
    _do_one_of(editor, "Remove which?", acts)


def _do_one_of(
    editor: EditorContext, heading: str, acts: Mapping[KeyPath, Callable[[], None]]
) -> None:
    """Do the act of the only entry, or ask which entry is meant."""
    if not acts:
        raise EditError("Nothing is here. Tab lists everything, and N has the level's settings")
    choices = [Choice(entries.caption(editor.draft, entry), act) for entry, act in acts.items()]
    if len(choices) == 1:
        choices[0].act()
    else:
        editor.offer_list(heading, choices)


def list_everything(editor: EditorContext) -> None:
    draft = editor.draft

    def ask_about(entry: KeyPath) -> None:
        _go_to(editor, entries.places_of_entries(draft).get(entry))
        choices = [
            Choice("Change it", partial(open_form, editor, entry)),
            Choice("Go there", do_nothing),
            Choice("Remove it", partial(draft.put, entry, None)),
        ]
        editor.ask(entries.caption(draft, entry)[:LONGEST_HEADING], choices)

    listed = [
        Choice(entries.caption(draft, entry), partial(ask_about, entry))
        for entry in entries.every_entry(draft)
    ]
    if not listed:
        raise EditError("There is nothing on this level yet. F1 says how to place things")
    editor.offer_list("Everything", listed)


def list_problems(editor: EditorContext) -> None:
    result = editor.checker.result
    if not result.problems:
        is_checked = result.revision == editor.draft.revision
        raise EditError("There are no problems" if is_checked else "It is still being checked")
    choices = []
    for number, problem in enumerate(result.problems):
        # The cure follows a semicolon, and is shown once the problem is chosen.
        fault, _, _ = in_words(editor.draft, problem).partition("; ")
        label = shorten(fault, entries.LONGEST_CAPTION)
        choices.append(Choice(label, partial(go_to_problem, editor, number)))
    editor.offer_list("Problems", choices)


def go_to_problem(editor: EditorContext, number: int) -> None:
    """Go to a problem's place on the map, or open its field if it has no place."""
    problems = editor.checker.result.problems
    if number >= len(problems):
        return  # A newer check has finished since the problems were listed.
    problem = problems[number]
    cell = entries.place_of(problem, entries.places_of_entries(editor.draft))
    _go_to(editor, cell)
    editor.announce(in_words(editor.draft, problem))
    if cell is None and problem.key[:1] != ("map",):
        entry = problem.key[:2]
        open_form(editor, entry if _has_form(editor, entry) else LEVEL, problem.key[:3])


def _has_form(editor: EditorContext, entry: KeyPath) -> bool:
    if len(entry) != 2 or editor.draft.get(entry) is None:
        return False
    if entry[0] == "types":
        return entry[1] in editor.draft.level.types
    if entry[0] == "weapons":
        return entry[1] in WEAPON_ORDER
    return entry[0] in LISTS


def _go_to(editor: EditorContext, cell: Cell | None) -> None:
    editor.state.cancel()
    if cell is not None:
        editor.state.go(cell)
