"""The table of the editor's commands. Keys, clicks, hints and the help page all come from it.

Every map character paints itself, so the commands use the other letters. B alone is both: it
paints a door on the map, and is a command on the other layers.
"""

from collections.abc import Callable
from dataclasses import dataclass

from app.editing.state import TOOLS
from app.screens.editor.actions import adding, changing, drawing, ground, saving, trying
from app.screens.editor.context import EditorContext
from app.screens.editor.help import EditorHelp, name_of_tile


@dataclass(frozen=True)
class Command:
    name: str  # Hints show this, and a click on one asks for it.
    key: str  # This is written as the user reads it, as in "Ctrl+Z".
    summary: str
    run: Callable[[EditorContext], object]
    repeats: bool = False  # It goes on while its key is held.
    keeps_pen_down: bool = False  # Other commands lift the pencil first, which ends its step.


def _show_help(editor: EditorContext) -> None:
    keys_by_summary: dict[str, list[str]] = {}
    for command in _TABLE:
        if command.name != "help":
            keys_by_summary.setdefault(command.summary, []).append(command.key)
    editor.show(EditorHelp((" ".join(keys), does) for does, keys in keys_by_summary.items()))


# The help page lists them in this order, and those that have the same summary share a place.
_TABLE = (
    Command("pencil", "Space", "pencil down or up", drawing.pencil, keeps_pen_down=True),
    Command("select", "V", "select, with the arrows", lambda editor: editor.state.select()),
    Command("room", "O", "a room in the selection", lambda editor: editor.state.room()),
    Command("fill", "F", "fill with the brush", lambda editor: editor.state.fill()),
    Command("copy", "C", "copy, paste", lambda editor: editor.state.copy()),
    Command("paste", "P", "copy, paste", drawing.paste),
    Command("move", "M", "pick up, then put down", lambda editor: editor.state.move()),
    Command("resize", "Z", "resize the map", drawing.resize),
    Command("layer", "F2", "paint map, floors or zones", ground.next_layer),
    Command("brush", "B", "choose a height or a zone", ground.choose_brush),
    Command("raise", "+", "raise or lower the floor", ground.raise_floors, repeats=True),
    Command("lower", "-", "raise or lower the floor", ground.lower_floors, repeats=True),
    Command("stair", ">", "a stair of the selection", ground.stair),
    Command("lift", "<", "a lift of the selection", ground.lift),
    Command("enemy", "E", "place an enemy", adding.enemy),
    Command("pickup", "I", "place a pickup, a prop", adding.pickup),
    Command("prop", "U", "place a pickup, a prop", adding.prop),
    Command("area", "A", "an area of the selection", adding.area),
    Command("trigger", "G", "a trigger", adding.trigger),
    Command("wire", "W", "wire switch, patrol or lift", changing.wire),
    Command("change", "Enter", "change what is here", changing.change),
    Command("delete", "Del", "remove it", changing.delete),
    Command("everything", "Tab", "list everything", changing.list_everything),
    Command("settings", "N", "the level's settings", changing.settings),
    Command("design", "K", "design an enemy", adding.design),
    Command("weapons", "F7", "change a weapon", changing.weapons),
    Command("problems", "Q", "list the problems", changing.list_problems),
    Command("overlay", "H", "next overlay", trying.next_overlay, keeps_pen_down=True),
    Command("turn-left", "J", "look round", drawing.turn_left, repeats=True, keeps_pen_down=True),
    Command("turn-right", "L", "look round", drawing.turn_right, repeats=True, keeps_pen_down=True),
    Command("play", "F5", "play from here, and back", trying.play),
    Command("difficulty", "F6", "difficulty to play on", trying.next_difficulty),
    Command("undo", "Ctrl+Z", "undo", drawing.undo, repeats=True),
    Command("redo", "Ctrl+Y", "redo", drawing.redo, repeats=True),
    Command("save", "Ctrl+S", "save", saving.save),
    Command("menu", "Esc", "cancel, or leave", saving.cancel_or_menu, keeps_pen_down=True),
    Command("help", "F1", "list the keys", _show_help),
)
COMMANDS = {command.name: command for command in _TABLE}

# These are the names of keys that are not just their captions in small letters, and second keys.
_OTHER_KEYS = {"delete": "delete", "backspace": "delete", "escape": "menu", "?": "help"}
BY_KEY = {command.key.lower(): command for command in _TABLE}
BY_KEY |= {key: COMMANDS[name] for key, name in _OTHER_KEYS.items()}

# Each of these keys moves the cursor by so many cells across and down.
STEPS = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
    "home": (-10, 0),
    "end": (10, 0),
    "pageup": (0, -10),
    "pagedown": (0, 10),
}


def _choose_brush(editor: EditorContext, character: str) -> None:
    editor.state.choose_brush(character)
    if editor.state.layer == "map":
        editor.announce(f"The brush is {character}: {name_of_tile(character)}")


def _choose_tool(editor: EditorContext, number: str) -> None:
    editor.state.tool = TOOLS[int(number)]


# A click on the palette or on a problem asks for one of these with an argument, as in "brush #".
_CLICKS: dict[str, Callable[[EditorContext, str], None]] = {
    "brush": _choose_brush,
    "tool": _choose_tool,
    "problem": lambda editor, number: changing.go_to_problem(editor, int(number)),
}


def run(editor: EditorContext, action: str) -> None:
    """Run a command by its name, or do what a click asks for."""
    name, _, argument = action.partition(" ")
    if argument:
        _CLICKS[name](editor, argument)
        return
    command = COMMANDS[name]
    if not command.keeps_pen_down:
        editor.state.lift_pen()
    command.run(editor)
