"""One row of the catalog."""

import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from core.base.bounds import Damage, Fraction, Health, Radius, between
from core.base.text import is_showable
from core.catalog.weapons import DamageType

EYE_HEIGHT = 0.7  # every type spans it, so a level shot can hit anything

Colour = Annotated[int, between(0, 255)]  # an xterm number
Seconds = Annotated[float, between(0, 600)]
MOST_ALLIES = 50  # that are counted
Distance = Annotated[float, between(0, 50)]
Steps = Annotated[int, between(0, 40)]  # over floor
Allies = Annotated[int, between(0, MOST_ALLIES - 1)]
TraitKey = Literal["contact", "split", "recovery", "fuse", "flies", "trample"]

# A family is only a name for these. The rules read the properties.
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
    """A wide character or a lone accent would shift the rest of its row on screen."""
    return (
        len(glyph) == 1
        and glyph.isprintable()
        and unicodedata.east_asian_width(glyph) not in ("W", "F")
        and not unicodedata.category(glyph).startswith("M")
    )


@dataclass(frozen=True, slots=True)
class When:
    """Conditions on a task, all of which must hold."""

    hp_below: Fraction | None = None
    hp_above: Fraction | None = None
    closer_than: Distance | None = None
    farther_than: Distance | None = None
    sees: bool | None = None
    allies_below: Allies | None = None
    allies_above: Allies | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class EnemyType:
    id: str
    name: str
    family: Literal["demon", "myth", "legion"]
    debut: Annotated[int, between(0, 1000)]
    hp: Health
    speed: Annotated[float, between(0, 20)] = 1.0
    radius: Radius = 0.3
    height: Annotated[float, between(0.1, 6)] = 1.05
    lift: Annotated[float, between(0, EYE_HEIGHT)] = 0.0
    attack: Literal["melee", "ranged"] = "melee"
    range: Distance = 1.4
    windup: Seconds = 0.4
    cooldown: Seconds = 1.0
    contact_cooldown: Seconds = 0.0
    bolt_speed: Annotated[float, between(0.1, 10_000)] | None = None
    bolt_life: Annotated[float, between(0.1, 30)] = 4.0
    bolt_homing: Annotated[float, between(0, 720)] = 0.0  # degrees a second
    bolt_blast: Annotated[float, between(0, 8)] = 0.0  # a radius
    volley: Annotated[int, between(1, 36)] | None = None  # bolts in a fan; unset, the task's own
    spread: Annotated[float, between(0, 180)] | None = None  # degrees from each to the next
    damage: Damage = 1
    pain_chance: Fraction = 0.25
    resists: tuple[DamageType, ...] = ()
    tasks: dict[str, Annotated[int, between(1, 1000)]]  # priorities, by key in core.ai.tasks
    when: dict[str, When] = field(default_factory=dict)  # by task
    sight: Distance = 12.0
    view: Annotated[float, between(0, 360)] = 360.0  # degrees, about where it faces
    hearing: Steps = 3
    shout: Steps = 8
    summons: str | None = field(default=None, metadata={"names": "enemy type"})
    summon_cap: Annotated[int, between(1, 50)] = 3
    routes: bool = True  # False only steers, and so can be trapped
    traits: tuple[TraitKey, ...] = ()
    head: Colour
    body: Colour
    legs: Colour
    glyphs: str  # what the glyph renderer fills the body with
    faces: tuple[str, str, str]  # idle, alternate, attack
    sprite: str = field(metadata={"names": "sprite"})  # how its lumps in a WAD begin
    tint: Colour | None = None  # recolours the sprite
    opacity: Annotated[float, between(0.1, 1)] = 1.0
    sounds: tuple[str, str, str]  # wake, attack, death: lump names without the DS
    advice: str = ""
    # Each of these that is left out is its family's.
    speed_unit: Literal["chase", "cells"] | None = None  # times the level's `chase`; cells a second
    aggression: bool | None = None  # depth shortens its cooldown
    bolts_die: bool | None = None  # when it does
    themed_bolts: bool | None = None  # the level's theme chooses their look, and not its sprite

    def __post_init__(self) -> None:
        for name, value in FAMILIES[self.family].items():
            if getattr(self, name) is None:
                object.__setattr__(self, name, value)

    @property
    def task_order(self) -> tuple[str, ...]:
        return tuple(sorted(self.tasks, key=lambda key: (-self.tasks[key], key)))

    @property
    def is_presentable(self) -> bool:
        """None of its text could upset a terminal."""
        words = (self.id, self.name, self.advice, self.sprite, *self.sounds, *self.when)
        drawable = bool(self.glyphs) and all(map(fills_one_cell, (*self.faces, *self.glyphs)))
        return drawable and is_showable("".join(words))

    @property
    def the_name(self) -> str:
        """As in a sentence: the imp, but Sleipnir."""
        return f"the {self.name}" if self.name[:1].islower() else self.name
