"""Fills the manual's `<!-- table: NAME -->` blocks from the game's own data."""

import re
from collections.abc import Iterable
from pathlib import Path

from app.input.keymap import PANEL_ACTIONS, Keymap
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import FAMILIES
from core.catalog.themes import PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.render.maps.ai_map import LAYERS

DOCS = Path(__file__).parent.parent / "docs"
_BLOCK = re.compile(r"<!-- table: (\S+) -->.*?<!-- end -->", re.DOTALL)


def _table(titles: str, rows: Iterable[Iterable[object]]) -> str:
    heads = titles.split(", ")
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join("| " + " | ".join(str(cell or "") for cell in line) + " |" for line in lines)


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def tables() -> dict[str, str]:
    keymap = Keymap("qwerty", {})
    demons, myths, legion = ([k for k in CATALOG.values() if k.family == f] for f in FAMILIES)
    # fmt: off
    return {
        "demons": _table(
            "id, name, debut, HP, speed, range, windup, cooldown, bolt, damage, pain, resists",
            ((f"`{k.id}`", k.name, k.debut, k.hp, k.speed, k.range, k.windup, k.cooldown,
              k.bolt_speed, k.damage, f"{k.pain_chance:.0%}", ", ".join(k.resists))
             for k in demons),
        ),
        "myths": _table(
            "id, debut, HP, speed, radius, damage, pain, tasks (highest first), traits",
            ((f"`{k.id}`", k.debut, k.hp, k.speed, k.radius, k.damage, f"{k.pain_chance:.0%}",
              _names(k.task_order), _names(k.traits))
             for k in myths),
        ),
        "legion": _table(
            "id, debut, HP, speed, range, damage, tasks (highest first)",
            ((f"`{k.id}`", k.debut, k.hp, k.speed, k.range, k.damage, _names(k.task_order))
             for k in legion),
        ),
        "weapons": _table(
            "key, weapon, damage, type, pattern, reach, cooldown s, magazine, reload s, on level",
            ((key, w.name, w.damage, w.damage_type,
              w.pattern + f" {w.splash_damage} within {w.splash_radius:g}" * (w.splash_damage > 0),
              f"{w.reach:g}", w.cooldown, w.magazine, w.reload, w.found_on)
             for key, w in enumerate(WEAPONS.values(), 1)),
        ),
        "difficulties": _table(
            "difficulty, speed ×, HP ×, numbers ×, the dead return after",
            ((d.name, d.speed, d.hp, d.count, "{:g} to {:g} s".format(*d.respawn_seconds))
             for d in DIFFICULTIES.values()),
        ),
        "panel-keys": _table(
            "keys, does, name in the settings",
            ((f"`{keymap.captions(name)}`", action.label, f"`{name}`")
             for name, action in PANEL_ACTIONS.items()),
        ),
        "layers": _table("glyph, layer", ((f"`{x.glyph}`", x.label) for x in LAYERS.values())),
        "scenery": _table("scenery, names", (
            ("themes with a ceiling", _names(n for n, t in THEMES.items() if t.ceiling)),
            ("themes with sky", _names(n for n, t in THEMES.items() if not t.ceiling)),
            ("props that give light", _names(n for n, p in PROPS.items() if p.light)),
            ("other props", _names(n for n, p in PROPS.items() if not p.light)),
        )),
    }
    # fmt: on


def filled(page: str) -> str:
    made = tables()
    return _BLOCK.sub(
        lambda block: f"<!-- table: {block[1]} -->\n{made[block[1]]}\n<!-- end -->", page
    )


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(filled(path.read_text("utf-8")), "utf-8")
