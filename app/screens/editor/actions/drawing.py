"""Commands that change the map's cells, or go back and forward through the changes."""

import math
import re
from functools import partial

from app.screens.editor.context import EditorContext
from app.screens.menus.prompt import Prompt
from levels.editing import shapes
from levels.editing.draft import EditError

TURN_STEP = math.radians(22.5)  # One key press turns the view this far.
_FOUR_NUMBERS = re.compile(r"(-?\d{1,3})[ ,]+(-?\d{1,3})[ ,]+(-?\d{1,3})[ ,]+(-?\d{1,3})")


def pencil(editor: EditorContext) -> None:
    """Lower or lift the pencil. Instead, pick a position or paint a selection if there is one."""
    state = editor.state
    if state.picking:
        state.pick()
    elif state.anchor:
        state.paint(state.brush)
    elif state.pen_down:
        state.lift_pen()
    else:
        state.lower_pen()


def paste(editor: EditorContext) -> None:
    cut_links = editor.state.paste().cut_links
    if cut_links:
        links = "1 link" if cut_links == 1 else f"{cut_links} links"
        editor.announce(f"Pasted, without {links} that led outside what was copied")


def resize(editor: EditorContext) -> None:
    def fault_in(answer: str) -> str:
        return "" if _FOUR_NUMBERS.fullmatch(answer) else "Give four whole numbers."

    def apply(answer: str) -> None:
        left, top, right, bottom = map(int, re.findall(r"-?\d+", answer))
        shapes.resize(editor.draft, left, top, right, bottom)
        editor.state.cancel()
        editor.state.go_by(left, top)

    question = "Cells to add on the left, top, right and bottom. A negative number cuts."
    editor.show(Prompt("Resize", question, fault_in, partial(editor.attempt, apply), "0 0 0 0"))


def undo(editor: EditorContext) -> None:
    editor.state.cancel()
    if not editor.draft.undo():
        raise EditError("There is nothing to undo")


def redo(editor: EditorContext) -> None:
    editor.state.cancel()
    if not editor.draft.redo():
        raise EditError("There is nothing to redo")


def turn_left(editor: EditorContext) -> None:
    editor.state.facing -= TURN_STEP


def turn_right(editor: EditorContext) -> None:
    editor.state.facing += TURN_STEP
