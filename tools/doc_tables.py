"""Fills the manual's `<!-- table: NAME -->` blocks from the game's own data."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from app.input.keymap import PANEL_ACTIONS, Keymap
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from core.catalog.themes import GROUNDS, PROPS, THEMES
from tools import weapon_tables
from tools.descent import tables as descent_tables

DOCS = Path(__file__).parent.parent / "docs"
_BLOCK = re.compile(r"<!-- table: (\S+) -->.*?<!-- end -->", re.DOTALL)


def _table(titles: str, rows: Iterable[Iterable[object]]) -> str:
    """Return a Markdown table. The titles are separated by commas, and a zero is left blank."""
    heads = titles.split(", ")
    lines = []
    for row in (heads, ["---"] * len(heads), *rows):
        cells = [str(cell or "") for cell in row]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _family(name: str) -> list[EnemyType]:
    """Return a family's types, in the order in which the campaign brings them in."""
    kinds = [kind for kind in CATALOG.values() if kind.family == name]
    return sorted(kinds, key=lambda kind: kind.debut)


def _demons() -> str:
    titles = "id, name, debut, HP, speed, range, windup, cooldown, bolt, damage, pain, resists"
    rows = [
        (
            f"`{kind.id}`",
            kind.name,
            kind.debut,
            kind.hp,
            kind.speed,
            kind.range,
            kind.windup,
            kind.cooldown,
            kind.bolt_speed,
            kind.damage,
            f"{kind.pain_chance:.0%}",
            ", ".join(kind.resists),
        )
        for kind in _family("demon")
    ]
    return _table(titles, rows)


def _myths() -> str:
    rows = [
        (
            f"`{kind.id}`",
            kind.debut,
            kind.hp,
            kind.speed,
            kind.radius,
            kind.damage,
            f"{kind.pain_chance:.0%}",
            _names(kind.task_order),
            _names(kind.traits),
        )
        for kind in _family("myth")
    ]
    return _table("id, debut, HP, speed, radius, damage, pain, tasks (highest first), traits", rows)


def _legion() -> str:
    rows = [
        (
            f"`{kind.id}`",
            kind.debut,
            kind.hp,
            kind.speed,
            kind.range,
            kind.damage,
            _names(kind.task_order),
        )
        for kind in _family("legion")
    ]
    return _table("id, debut, HP, speed, range, damage, tasks (highest first)", rows)


def _difficulties() -> str:
    rows = []
    for difficulty in DIFFICULTIES.values():
        soonest, latest = difficulty.respawn_seconds
        returns = f"{soonest:g} to {latest:g} s"
        rows.append((difficulty.name, difficulty.speed, difficulty.hp, difficulty.count, returns))
    return _table("difficulty, speed ×, HP ×, numbers ×, the dead return after", rows)


def _panel_keys() -> str:
    keymap = Keymap("qwerty", {})
    rows = [
        (f"`{keymap.captions(name)}`", action.label, f"`{name}`")
        for name, action in PANEL_ACTIONS.items()
    ]
    return _table("keys, does, name in the settings", rows)


def _scenery() -> str:
    groups = {
        "themes with a ceiling": [name for name, theme in THEMES.items() if theme.ceiling],
        "themes with sky": [name for name, theme in THEMES.items() if not theme.ceiling],
        "props that give light": [name for name, prop in PROPS.items() if prop.light],
        "props that hang": [name for name, prop in PROPS.items() if prop.hangs],
        "other props": [name for name, prop in PROPS.items() if not (prop.light or prop.hangs)],
        "[grounds](places.md#blocks)": list(GROUNDS),
    }
    return _table("scenery, names", [(title, _names(names)) for title, names in groups.items()])


TABLES: dict[str, Callable[[], str]] = {
    "demons": _demons,
    "myths": _myths,
    "legion": _legion,
    "weapons": lambda: _table(*weapon_tables.campaign_figures()),
    "plain-weapons": lambda: _table(*weapon_tables.plain_figures()),
    "times-to-kill": lambda: _table(*weapon_tables.times_to_kill()),
    "boxes": lambda: _table(*weapon_tables.boxes()),
    "boons": lambda: _table(*descent_tables.boons()),
    "curses": lambda: _table(*descent_tables.curses()),
    "rewards": lambda: _table(*descent_tables.rewards()),
    "difficulties": _difficulties,
    "panel-keys": _panel_keys,
    "scenery": _scenery,
}


def filled(page: str) -> str:
    """Return the page with every table block brought up to date."""

    def fill(block: re.Match[str]) -> str:
        name = block[1]
        return f"<!-- table: {name} -->\n{TABLES[name]()}\n<!-- end -->"

    return _BLOCK.sub(fill, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(filled(path.read_text("utf-8")), "utf-8")
