"""One row of the catalog."""

import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import Between, Damage, Fraction, Health, Radius
from core.catalog.weapons import DamageType

EYE_HEIGHT = 0.7  # every type spans it, so a level shot can hit anything

Colour = Annotated[int, Between(0, 255)]  # an xterm number
Seconds = Annotated[float, Between(0, 600)]
Trait = Literal["contact", "split", "recovery", "fuse", "flies", "trample"]


def fills_one_cell(glyph: str) -> bool:
    """A wide character or a lone accent would shift the rest of its row on screen."""
    return (
        len(glyph) == 1
        and glyph.isprintable()
        and unicodedata.east_asian_width(glyph) not in ("W", "F")
        and not unicodedata.category(glyph).startswith("M")
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class EnemyType:
    id: str
    name: str
    family: Literal["demon", "myth"]
    debut: Annotated[int, Between(0, 1000)]
    hp: Health
    # A demon's is a factor on the level's `chase`; a myth's is in units a second.
    speed: Annotated[float, Between(0, 20)] = 1.0
    radius: Radius = 0.3
    height: Annotated[float, Between(0.1, 6)] = 1.05
    lift: Annotated[float, Between(0, EYE_HEIGHT)] = 0.0
    attack: Literal["melee", "ranged"] = "melee"
    range: Annotated[float, Between(0, 50)] = 1.4
    windup: Seconds = 0.4
    cooldown: Seconds = 1.0
    contact_cooldown: Seconds = 0.0
    bolt_speed: Annotated[float, Between(0.1, 10_000)] | None = None
    damage: Damage = 1
    pain_chance: Fraction = 0.25
    resists: tuple[DamageType, ...] = ()
    tasks: dict[str, Annotated[int, Between(1, 1000)]]  # priorities, by key in core.ai.tasks
    traits: tuple[Trait, ...] = ()
    head: Colour
    body: Colour
    legs: Colour
    glyphs: str  # what the glyph renderer fills the body with
    faces: tuple[str, str, str]  # idle, alternate, attack
    sprite: str  # the four letters that start its lumps in a WAD
    tint: Colour | None = None  # recolours the sprite
    opacity: Annotated[float, Between(0.1, 1)] = 1.0
    sounds: tuple[str, str, str]  # wake, attack, death: lump names without the DS
    advice: str = ""
    task_order: tuple[str, ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        highest_first = sorted(self.tasks, key=lambda key: (-self.tasks[key], key))
        object.__setattr__(self, "task_order", tuple(highest_first))

    @property
    def the_name(self) -> str:
        """As in a sentence: the imp, but Sleipnir."""
        return f"the {self.name}" if self.name[:1].islower() else self.name
