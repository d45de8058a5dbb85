"""Defines what one row of the enemy catalog holds."""

import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from core.base.bounds import Damage, Fraction, Health, Radius, between
from core.base.text import is_showable
from core.catalog.weapons import DamageType

EYE_HEIGHT = 0.7  # Every type spans this height, so that a level shot can hit anything.

Colour = Annotated[int, between(0, 255)]  # This is the number of an xterm colour.
Seconds = Annotated[float, between(0, 600)]
MOST_ALLIES = 50  # An enemy stops counting its allies at this many.
Distance = Annotated[float, between(0, 50)]
Steps = Annotated[int, between(0, 40)]  # Steps are counted over the floor, round walls.
Allies = Annotated[int, between(0, MOST_ALLIES - 1)]
TraitKey = Literal["contact", "split", "recovery", "fuse", "flies", "trample", "inert"]

# A family only gives defaults for these fields. The rules read the fields, and never the family.
FAMILIES: dict[str, dict[str, Any]] = {
    "demon": {"speed_unit": "chase", "aggression": True, "bolts_die": False, "themed_bolts": False},
    "myth": {"speed_unit": "cells", "aggression": False, "bolts_die": True, "themed_bolts": True},
    "legion": {
        "speed_unit": "cells",
        "aggression": False,
        "bolts_die": False,
        "themed_bolts": False,
    },
}


def fills_one_cell(glyph: str) -> bool:
    """Return whether a glyph is one cell wide. Any other would shift the rest of its row."""
    return (
        len(glyph) == 1
        and glyph.isprintable()
        and unicodedata.east_asian_width(glyph) not in ("W", "F")
        and not unicodedata.category(glyph).startswith("M")
    )


@dataclass(frozen=True, slots=True)
class When:
    """The conditions on a task. All of those that are set must hold for it to run."""

    hp_below: Fraction | None = None
    hp_above: Fraction | None = None
    closer_than: Distance | None = None
    farther_than: Distance | None = None
    sees: bool | None = None
    allies_below: Allies | None = None
    allies_above: Allies | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class EnemyType:
    """A type of enemy. Times are in seconds, and distances and heights are in cells."""

    id: str
    name: str
    family: Literal["demon", "myth", "legion"]
    debut: Annotated[int, between(0, 1000)]  # It first appears at this depth.
    hp: Health
    speed: Annotated[float, between(0, 20)] = 1.0
    radius: Radius = 0.3
    height: Annotated[float, between(0.1, 6)] = 1.05
    lift: Annotated[float, between(0, EYE_HEIGHT)] = 0.0  # It hovers this far above the floor.
    drop: Annotated[float, between(0, 50)] = 0.4  # It walks off no greater fall than this.
    attack: Literal["melee", "ranged"] = "melee"
    range: Distance = 1.4
    windup: Seconds = 0.4
    cooldown: Seconds = 1.0
    contact_cooldown: Seconds = 0.0
    bolt_speed: Annotated[float, between(0.1, 10_000)] | None = None
    bolt_life: Annotated[float, between(0.1, 30)] = 4.0
    bolt_homing: Annotated[float, between(0, 720)] = 0.0  # Bolts turn this many degrees a second.
    bolt_blast: Annotated[float, between(0, 8)] = 0.0  # Bolts explode over this radius.
    # A fan has `volley` bolts, which are `spread` degrees apart. Unset, they are the task's own.
    volley: Annotated[int, between(1, 36)] | None = None
    spread: Annotated[float, between(0, 180)] | None = None
    damage: Damage = 1
    pain_chance: Fraction = 0.25
    resists: tuple[DamageType, ...] = ()
    tasks: dict[str, Annotated[int, between(1, 1000)]]  # This gives each task's priority, by key.
    when: dict[str, When] = field(default_factory=dict)  # This gives conditions, by task.
    sight: Distance = 12.0
    view: Annotated[float, between(0, 360)] = 360.0  # It sees this many degrees, centred ahead.
    hearing: Steps = 3
    shout: Steps = 8
    summons: str | None = field(default=None, metadata={"names": "enemy type"})
    summon_cap: Annotated[int, between(1, 50)] = 3
    routes: bool = True  # Without this it only steers, and so it can be trapped.
    # This names a mod's search, which it uses in place of the game's router.
    pathfinder: str | None = field(default=None, metadata={"names": "pathfinder"})
    traits: tuple[TraitKey, ...] = ()
    head: Colour
    body: Colour
    legs: Colour
    glyphs: str  # The glyph renderer fills the body with these.
    faces: tuple[str, str, str]  # It alternates the first two, and attacks with the third.
    sprite: str = field(metadata={"names": "sprite"})  # Its lumps in a WAD begin with this.
    tint: Colour | None = None  # This recolours the sprite.
    opacity: Annotated[float, between(0.1, 1)] = 1.0
    sounds: tuple[str, str, str]  # These lumps, less their DS, play on waking, attacking and dying.
    advice: str = ""
    # Any of the rest that is left out comes from its family.
    # Its speed is either a multiple of the level's `chase`, or a number of cells a second.
    speed_unit: Literal["chase", "cells"] | None = None
    aggression: bool | None = None  # Depth shortens its cooldown.
    bolts_die: bool | None = None  # Its bolts vanish when it dies.
    themed_bolts: bool | None = None  # The level's theme, and not its sprite, gives their look.

    def __post_init__(self) -> None:
        for name, value in FAMILIES[self.family].items():
            if getattr(self, name) is None:
                object.__setattr__(self, name, value)

    @property
    def task_order(self) -> tuple[str, ...]:
        """Return the keys of its tasks, from the highest priority down. Ties go by the alphabet."""
        return tuple(sorted(self.tasks, key=lambda key: (-self.tasks[key], key)))

    @property
    def is_presentable(self) -> bool:
        """Say whether all of its text is safe to send to a terminal."""
        words = (self.id, self.name, self.advice, self.sprite, *self.sounds, *self.when)
        drawable = bool(self.glyphs) and all(map(fills_one_cell, (*self.faces, *self.glyphs)))
        return drawable and is_showable("".join(words))

    @property
    def the_name(self) -> str:
        """Its name as a sentence uses it, such as "the imp", but "Sleipnir"."""
        return f"the {self.name}" if self.name[:1].islower() else self.name
