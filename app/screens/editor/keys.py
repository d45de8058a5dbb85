"""The editor's keys. Every map character paints itself, so commands use the other letters."""

from core.render.image import colours
from widgets.base.text_panel import Line, Span, flow, paragraph

# A key, its caption, the action, and what it does.
KEYS = (
    ("space", "Space", "pencil", "pencil down or up"),
    ("v", "V", "select", "select, with the arrows"),
    ("o", "O", "room", "a room in the selection"),
    ("f", "F", "fill", "fill with the brush"),
    ("c", "C", "copy", "copy"),
    ("p", "P", "paste", "paste"),
    ("m", "M", "move", "lift, then put down"),
    ("z", "Z", "resize", "resize the map"),
    ("e", "E", "enemy", "place an enemy"),
    ("i", "I", "pickup", "place a pickup"),
    ("u", "U", "prop", "place a prop"),
    ("a", "A", "area", "an area of the selection"),
    ("g", "G", "trigger", "a trigger"),
    ("w", "W", "wire", "wire a switch or a patrol"),
    ("enter", "Enter", "change", "change what is here"),
    ("delete", "Del", "delete", "remove it"),
    ("tab", "Tab", "everything", "list everything"),
    ("n", "N", "settings", "the level's settings"),
    ("k", "K", "design", "design an enemy"),
    ("q", "Q", "problems", "list the problems"),
    ("h", "H", "overlay", "next overlay"),
    ("j", "J", "turn-left", "look left"),
    ("l", "L", "turn-right", "look right"),
    ("f5", "F5", "play", "play from here, and back"),
    ("ctrl+z", "Ctrl+Z", "undo", "undo"),
    ("ctrl+y", "Ctrl+Y", "redo", "redo"),
    ("ctrl+s", "Ctrl+S", "save", "save"),
    ("escape", "Esc", "menu", "cancel, or leave"),
)
ACTIONS = {key: action for key, _, action, _ in KEYS} | {
    "f1": "help",
    "?": "help",
    "backspace": "delete",
}
CAPTIONS = {action: caption for _, caption, action, _ in KEYS} | {"help": "F1"}
STEPS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "home": (-10, 0), "end": (10, 0), "pageup": (0, -10), "pagedown": (0, 10),
}  # fmt: skip
HELP_WIDTH = 74


def help_page() -> list[Line]:
    items = [[Span(f"{key:>7} ", colours.AMBER), Span(does.ljust(27))] for _, key, _, does in KEYS]
    advice = (
        "Arrows move; Home, End, PgUp and PgDn go ten. A map character paints the cursor's cell or "
        "the selection. Drawing past the edge enlarges the map. The mouse uses the chosen tool."
    )
    return [*flow(items, HELP_WIDTH), *paragraph(advice, HELP_WIDTH, colours.GREY)]
