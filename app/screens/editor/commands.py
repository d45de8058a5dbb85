"""The editor's commands that ask something: placing things, forms, lists, saving and leaving."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import inspect

from app.editing import things
from app.editing.form import LEVEL, Row
from app.editing.state import Picking
from app.screens.editor.forms import FormScreen
from app.screens.editor.picker import EnemyPicker
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.prompt import Prompt
from core.catalog.themes import PROPS
from core.geometry import Cell, centre_of
from core.play.pickups import PICKUPS
from core.space import tiles
from levels.editing import shapes
from levels.editing.draft import EditError
from levels.editing.spots import pair_hint
from levels.problems import KeyPath, printable
from levels.reading.schema import LISTS, fields_of
from levels.toml.document import plain_name
from widgets.base.text_panel import paragraph

if TYPE_CHECKING:
    from app.screens.editor.editor import EditorScreen

_MARGINS = re.compile(r"(-?\d{1,3})[ ,]+" * 3 + r"(-?\d{1,3})")


class Commands:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen, self._state, self._draft = screen, screen.state, screen.state.draft
        self._last: dict[str, str] = {}  # the type last placed, by list
        self._form: tuple[KeyPath, KeyPath] | None = None  # to go back to after picking

    def _offer(
        self, heading: str, choices: Iterable[Choice], first: int = 0, said: str = ""
    ) -> None:
        guarded = [Choice(c.label, partial(self._screen.attempt, c.act), c.note) for c in choices]
        self._screen.app.push_screen(Menu(heading, guarded, first=first, body=paragraph(said, 44)))

    def _place(self, name: str, kind: str) -> None:
        self._last[name] = kind
        self._draft.add(name, {"type": kind, "at": list(centre_of(self._state.cursor))})
        self._screen.announce(f"Placed {kind}. Enter changes it, and Del removes it")

    def enemy(self) -> None:
        place = partial(self._screen.attempt, self._place, "enemies")
        kinds, last = self._draft.level.types.values(), self._last.get("enemies", "imp")
        self._screen.app.push_screen(EnemyPicker("Place an enemy", kinds, place, last))

    def pickup(self) -> None:
        self._choose_type("pickups", {name: one.message for name, one in PICKUPS.items()})

    def prop(self) -> None:
        self._choose_type(
            "props", {name: "gives light" * bool(one.light) for name, one in PROPS.items()}
        )

    def _choose_type(self, name: str, notes: dict[str, str]) -> None:
        choices = (
            Choice(kind, partial(self._place, name, kind), note) for kind, note in notes.items()
        )
        first = list(notes).index(self._last[name]) if name in self._last else 0
        self._offer(f"Place a {things.SINGULAR[name]}", choices, first)

    def area(self) -> None:
        (xs, ys), taken = self._state.box.spans, {area.name for area in self._draft.level.areas}
        name = next(name for n in range(1, 999) if (name := f"area{n}") not in taken)
        self._state.anchor = None
        entry = self._draft.add(
            "areas", {"name": name, "from": [xs[0], ys[0]], "to": [xs[-1], ys[-1]]}
        )
        self.open_form(entry, (*entry, "name"))

    def trigger(self) -> None:
        """Its cause is guessed from what is at the cursor."""
        causes = {
            "pickups": ("pickup", "type"),
            "enemies": ("dead", "tag"),
            "areas": ("enter", "name"),
        }
        guesses: list[dict[str, Any]] = [
            {"switch": list(self._state.cursor)}
        ] * self._is_on_switch()
        for spot in (spot for spot in self._state.spots_here() if spot.path[0] in causes):
            cause, key = causes[str(spot.path[0])]
            guesses += [{cause: value} for value in [self._draft.get((*spot.entry, key))] if value]
        entry = self._draft.add("triggers", {"when": next(iter(guesses), {"time": 5})})
        self.open_form(entry, (*entry, "spawn"))

    def _is_on_switch(self) -> bool:
        return shapes.tile_at(self._draft, self._state.cursor) == tiles.SWITCH

    def wire(self) -> None:
        """A switch to its walls, or an enemy to its patrol."""
        own = [
            s
            for s in self._state.spots_here()
            if s.key == "at" and s.path[0] in ("switches", "enemies")
        ]
        if not (own or self._is_on_switch()):
            raise EditError("Put the cursor on a switch, T, or on an enemy first")
        entry = (
            own[0].entry
            if own
            else self._draft.add("switches", {"at": list(self._state.cursor), "toggles": []})
        )
        key = "toggles" if entry[0] == "switches" else "patrol"
        self._form = None
        self._start_picking((*entry, key), fields_of(LISTS[str(entry[0])])[key].hint)

    def _start_picking(self, path: KeyPath, hint: inspect.Type) -> None:
        pair, is_list = pair_hint(hint), isinstance(hint, inspect.VarTupleType)
        whole = bool(pair and isinstance(pair.item_types[0], inspect.IntType))
        several = is_list or (path[-1] == "at" and not whole)
        chosen = [spot.at for spot in self._draft.spots if spot.path[: len(path)] == path]
        self._state.picking = Picking(path, several, whole, chosen)

    def _pick_for(self, form: KeyPath, row: Row) -> None:
        self._form = form, row.path
        self._start_picking(row.path, row.hint)

    def open_form(self, path: KeyPath, first: KeyPath = ()) -> None:
        title = f"The type {path[1]}" if path[:1] == ("types",) else "The level"
        if path and path[0] in LISTS:
            if not isinstance(self._draft.get(path), dict):
                raise EditError("This entry is not a table; mend it in a text editor")
            title = things.SINGULAR[str(path[0])].title()
        pick, save = partial(self._pick_for, path), partial(self._screen.perform, "save")
        self._screen.app.push_screen(
            FormScreen(self._draft, path, title, pick=pick, save=save, first=first)
        )

    def change(self) -> None:
        if self._state.picking:
            self._state.finish_picking()
            if self._form:
                self.open_form(*self._form)
        elif self._state.lifted:
            self._state.move()
        elif self._is_on_switch() and not any(
            s.path[0] != "areas" for s in self._state.spots_here()
        ):
            self.wire()
        else:
            entries = dict.fromkeys(spot.entry for spot in self._state.spots_here())
            self._one_of("Change which?", {e: partial(self.open_form, e) for e in entries})

    def delete(self) -> None:
        spots = self._state.spots_here()
        near = [spot for spot in spots if spot.path[0] != "areas"] or spots
        acts = {spot.entry: partial(shapes.take_away, self._draft, spot) for spot in near}
        self._one_of("Remove which?", acts)

    def _one_of(self, heading: str, acts: Mapping[KeyPath, Callable[[], None]]) -> None:
        if not acts:
            raise EditError("Nothing is here. Tab lists everything, and N has the level's settings")
        if len(acts) == 1:
            next(iter(acts.values()))()
        else:
            self._offer(
                heading, (Choice(things.caption(self._draft, e), act) for e, act in acts.items())
            )

    def settings(self) -> None:
        self.open_form(LEVEL)

    def everything(self) -> None:
        places = things.places_of_entries(self._draft)

        def ask(entry: KeyPath) -> None:
            self._go(places.get(entry))
            choices = [Choice("Change it", partial(self.open_form, entry))]
            choices += [
                Choice("Go there", lambda: None),
                Choice("Remove it", partial(self._draft.put, entry, None)),
            ]
            self._offer(things.caption(self._draft, entry)[:40], choices)

        if not (entries := things.every_entry(self._draft)):
            raise EditError("There is nothing on this level yet. F1 says how to place things")
        self._offer(
            "Everything", (Choice(things.caption(self._draft, e), partial(ask, e)) for e in entries)
        )

    def _go(self, cell: Cell | None) -> None:
        self._state.cancel()
        self._state.go(cell or self._state.cursor)

    def problems(self) -> None:
        if not (found := self._screen.checker.result.problems):
            raise EditError("There are no problems")
        lines = (printable(problem.describe("").removeprefix(": "))[:72] for problem in found)
        self._offer(
            "Problems",
            (Choice(line, partial(self.go_to_problem, n)) for n, line in enumerate(lines)),
        )

    def go_to_problem(self, number: int) -> None:
        """To its place on the map, or else to its field."""
        for problem in self._screen.checker.result.problems[number : number + 1]:
            self._go(cell := things.place_of(problem, things.places_of_entries(self._draft)))
            self._screen.announce(printable(problem.message))
            entry = problem.key[:2]
            if cell is None and problem.key[:1] != ("map",):
                own = (
                    len(entry) == 2
                    and entry[0] in (*LISTS, "types")
                    and self._draft.get(entry) is not None
                )
                self.open_form(entry if own else LEVEL, problem.key[:3])

    def design(self) -> None:
        own = self._draft.get(("types",))
        names = (
            [name for name in own if name in self._draft.level.types]
            if isinstance(own, dict)
            else []
        )
        picker = partial(
            EnemyPicker, "Start from", self._draft.level.types.values(), self._name_type, "imp"
        )
        new = Choice("A new type…", lambda: self._screen.app.push_screen(picker()))
        self._offer(
            "Design an enemy",
            [new, *(Choice(n, partial(self.open_form, ("types", n))) for n in names)],
        )

    def _name_type(self, base: str) -> None:
        def fault(name: str) -> str:
            if not re.fullmatch(r"\w{1,40}", plain_name(name)):
                return "Use up to 40 letters, digits and spaces."
            return "That name is taken." * (plain_name(name) in self._draft.level.types)

        def create(name: str) -> None:
            self._draft.put(path := ("types", plain_name(name)), {"base": base})
            self.open_form(path, (*path, "hp"))

        self._screen.app.push_screen(
            Prompt("A new type", "What is it called?", fault, partial(self._screen.attempt, create))
        )

    def resize(self) -> None:
        def act(text: str) -> None:
            left, top, right, bottom = map(int, re.findall(r"-?\d+", text))
            shapes.resize(self._draft, left, top, right, bottom)
            self._go((self._state.cursor[0] + left, self._state.cursor[1] + top))

        def fault(text: str) -> str:
            return "" if _MARGINS.fullmatch(text) else "Give four whole numbers."

        question = "Cells to add on the left, top, right and bottom. A negative number cuts."
        self._screen.app.push_screen(
            Prompt("Resize", question, fault, partial(self._screen.attempt, act), "0 0 0 0")
        )

    def save(self, *, overwrite: bool = False) -> None:
        file, announce = self._screen.file, self._screen.announce
        if file.save(overwrite=overwrite):
            announce(f"Saved {printable(str(file.path))}")
            return
        choices = [
            Choice("Go on editing, and save nothing", lambda: None),
            Choice(
                "Take their version (Ctrl+Z brings mine back)", lambda: announce(file.take_theirs())
            ),
            Choice("Save mine over theirs", partial(self.save, overwrite=True)),
        ]
        self._offer(
            "The file has changed", choices, said="Another program has changed it since you began."
        )

    def menu(self) -> None:
        screen = self._screen

        def leave(prepare: Callable[[], object]) -> None:
            prepare()
            if not screen.file.has_changes:
                screen.depart()

        choices = [
            Choice("Go on editing", lambda: None),
            Choice("Help", partial(screen.perform, "help")),
        ]
        choices.append(Choice("Save and leave", partial(leave, self.save)))
        unsaved = "Leave, and throw my changes away" if screen.file.has_changes else "Leave"
        self._offer("Editor", [*choices, Choice(unsaved, partial(leave, screen.file.discard))])
