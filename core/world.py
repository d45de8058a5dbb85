"""Everything that changes in play. Fields with `init=False` are derived, and never stored."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from core.base.bounds import Between, Count, Damage
from core.base.rng import Rng
from core.catalog.difficulty import DIFFICULTIES, Difficulty
from core.catalog.weapons import Weapon
from core.enemy import Enemy
from core.geometry import Cell, Point
from core.level import Level
from core.play.reach import spawn_cells
from core.player import Player
from core.space.crowd import Crowd
from core.space.grid import Grid

Event = dict[str, Any]
EffectKind = Literal["blood", "puff", "blast", "plasma", "flame", "arrival", "quake"]


@dataclass(slots=True)
class Bolt:
    at: Point
    angle: float
    speed: Annotated[float, Between(0, 10_000)]
    damage: Damage
    owner: Count
    ticks_left: int


@dataclass(slots=True)
class Pickup:
    type: str
    at: Point
    dropped: bool = False


@dataclass(slots=True)
class Effect:
    """Something only seen. It is in the world so that a rewound or loaded frame shows it too."""

    kind: EffectKind
    at: Point
    height: float
    born: int


@dataclass(slots=True)
class Noise:
    tick: int
    origin: Point
    cells: list[Cell]


@dataclass(slots=True)
class Tally:
    kills: Count = 0
    shots: Count = 0
    hits: Count = 0
    secrets: Count = 0
    damage_taken: Count = 0


@dataclass(frozen=True, slots=True)
class Wound:
    """A player's hit, waiting for the damage phase of this tick."""

    enemy: Enemy
    damage: int
    weapon: Weapon


@dataclass(frozen=True, slots=True)
class Blow:
    """An enemy's hit, waiting for the damage phase of this tick."""

    enemy: Enemy
    damage: int
    source: Point
    cause: str


@dataclass(slots=True, kw_only=True)
class World:
    level: Level
    grid: Grid
    player: Player
    rng: Rng
    explored: bytearray  # a byte per cell
    difficulty_name: str = "normal"
    tick: Count = 0
    outcome: Literal["playing", "exit", "dead"] = "playing"
    god: bool = False
    staged: bool = False  # the debugger has interfered
    enemies: list[Enemy] = field(default_factory=list)  # an enemy's id is its place here
    bolts: list[Bolt] = field(default_factory=list)
    pickups: list[Pickup] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    noise: Noise | None = None
    tally: Tally = field(default_factory=Tally)
    search_credit: int = 0
    search_queue: list[Count] = field(default_factory=list)

    crowd: Crowd = field(init=False, compare=False, repr=False)
    events: list[Event] = field(init=False, compare=False, repr=False)
    wounds: list[Wound] = field(init=False, compare=False, repr=False)
    blows: list[Blow] = field(init=False, compare=False, repr=False)
    splitting: list[Enemy] = field(init=False, compare=False, repr=False)
    _spawn_cells: list[Cell] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.crowd = Crowd(self.enemies)
        self.events, self.wounds, self.blows, self.splitting = [], [], [], []
        self._spawn_cells = []

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.difficulty_name]

    @property
    def spawn_cells(self) -> list[Cell]:
        if not self._spawn_cells:
            self._spawn_cells = spawn_cells(self.level)
        return self._spawn_cells

    def distance_to_player(self, enemy: Enemy) -> float:
        return math.dist(enemy.at, self.player.at)

    def emit(self, kind: str, enemy: Enemy | None = None, **details: Any) -> None:
        about = {} if enemy is None else {"enemy": enemy.id}
        self.events.append({"kind": kind, **about, **details})

    def show(self, kind: EffectKind, at: Point, height: float = 0.0) -> None:
        self.effects.append(Effect(kind, at, height, self.tick))

    def strike(self, enemy: Enemy, cause: str) -> None:
        self.blows.append(Blow(enemy, enemy.damage, enemy.at, cause))
