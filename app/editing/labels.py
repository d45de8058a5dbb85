"""Gives each key of a level file the label that the editor shows for it."""

from levels.problems import KeyPath

# A key that is not here is its own label, with a capital letter.
_LABELS = {
    "at": "Position",
    "state": "State at first",
    "hp": "HP",
    "max_alive": "Most alive",
    "in": "In the area",
    "on": "On difficulties",
    "patrol": "Patrol route",
    "exit": "Exit needs",
    "chase": "Chase speed",
    "respawn": "Dead respawn",
    "missiles": "Missiles fly",
    "fair": "Fair play (mods)",
    "par": "Par time",
    "weapons": "Starting weapons",
    "toggles": "Toggles cells",
    "from": "From corner",
    "when enter": "When you enter",
    "when pickup": "When you pick up",
    "when dead": "When all dead",
    "when wounded": "When all wounded",
    "when switch": "When you press",
    "when time": "When the time is",
    "spawn": "Spawn enemies",
    "wake": "Wake enemies",
    "open": "Open cells",
    "close": "Close cells",
    "teleport": "Teleport you to",
    "move to": "Move to height",
    "move seconds": "Move in seconds",
    "move floods": "Flood as it goes",
    "rest": "Rest in peace",
    "below": "Wounded below",
    "reload": "Reload time",
    "hurts_user": "Hurts you too",
    "reserve_start": "Spare at first",
    "reserve_cap": "Most spare",
    "box": "Rounds in a box",
    "loot": "Share of loot",
}
# These keys mean one thing in one list, and another elsewhere.
_LABELS_IN_LIST = {
    ("areas", "to"): "To corner",
    ("areas", "height"): "Ceiling height",
    ("lifts", "at"): "Cells",
    ("lifts", "to"): "Goes to height",
}


def key_of(path: KeyPath) -> str:
    """Return the keys that lead to a field within its entry, as in "hp" or "when enter"."""
    return " ".join(map(str, path[2:] or path[-1:]))


def label_of(path: KeyPath) -> str:
    key = key_of(path)
    label = _LABELS_IN_LIST.get((str(path[0]), key)) or _LABELS.get(key)
    return label or key.replace("_", " ").capitalize()
