"""Everything that changes in play."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import Count, Damage, Moment, Real, Whole, between
from core.base.rng import Rng
from core.behaviour import Makeup, Repertoire
from core.catalog.difficulty import DIFFICULTIES, Difficulty
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import Weapon
from core.enemy import Enemy
from core.events import Event
from core.geometry import Cell, Point, cell_of
from core.level import KEG, MONSTERS, Level
from core.player import Player
from core.space.crowd import Crowd
from core.space.grid import Grid
from core.space.obstacles import Obstacles

Body = Player | Enemy
EffectKind = Literal["blood", "puff", "blast", "plasma", "flame", "arrival", "quake", "dust"]


@dataclass(slots=True)
class Bolt:
    at: Point
    angle: Real
    speed: Annotated[float, between(0, 10_000)]
    damage: Damage
    owner: Count
    ticks_left: Whole
    homing: Annotated[float, between(0, 1)] = 0.0  # radians a tick
    quarry: Count | None = None  # the enemy that it homes on; None is the player
    blast: Annotated[float, between(0, 8)] = 0.0


@dataclass(slots=True)
class Missile:
    """The player's."""

    weapon: str
    at: Point
    angle: Real
    pitch: Real
    flown: Annotated[float, between(0, 1000)] = 0.0
    berserk: bool = False


@dataclass(slots=True)
class Keg:
    at: Point
    bursts_at: Moment | None = None


@dataclass(slots=True)
class Incoming:
    """An enemy that a trigger has called for."""

    enemy: Count
    at: Point | None  # None while there is no room
    due: Moment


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
    height: Real
    born: Moment


@dataclass(slots=True)
class Noise:
    tick: Moment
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
class Hit:
    """It waits for the damage phase of this tick."""

    source: Body | None  # None is the level itself
    victim: Body
    damage: int
    cause: str
    origin: Point  # the victim is pushed away from here
    weapon: Weapon | None = None


class _Linked:
    """What `World.link` supplies or works out. It is never stored."""

    level: Level
    repertoire: Repertoire
    crowd: Crowd[Enemy]
    events: list[Event]
    hits: list[Hit]
    faults: list[str]  # of users' tasks; whoever shows them clears them
    splitting: list[Enemy]
    arrivals: list[Callable[[], None]]  # that wait for the end of this tick
    types: dict[str, EnemyType]
    has_sides: bool
    posts: dict[Cell, list[Point]]  # the solid props that never go, by cell
    spawn_cells: dict[str | None, list[Cell]]  # by area, as core.play.reach is asked
    _makeups: dict[str, Makeup]


@dataclass(slots=True, kw_only=True)
class World(_Linked):
    grid: Grid
    player: Player
    rng: Rng
    explored: bytearray  # a byte per cell
    difficulty_name: str = "normal"
    seed: int | None = None  # that it began with; only shown
    tick: Count = 0
    outcome: Literal["playing", "exit", "dead"] = "playing"
    god: bool = False
    enemies: list[Enemy] = field(default_factory=list)  # an enemy's id is its place here
    bolts: list[Bolt] = field(default_factory=list)
    missiles: list[Missile] = field(default_factory=list)
    kegs: list[Keg] = field(default_factory=list)
    incoming: list[Incoming] = field(default_factory=list)
    fired: list[Count] = field(default_factory=list)  # triggers that have gone off
    holding: list[Count] = field(default_factory=list)  # those whose cause held on the last tick
    pickups: list[Pickup] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    noise: Noise | None = None
    shout: Noise | None = None
    tuned: dict[str, EnemyType] = field(default_factory=dict)  # in place of the level's
    tally: Tally = field(default_factory=Tally)
    search_credit: Whole = 0
    search_queue: list[Count] = field(default_factory=list)

    def link(self, level: Level, repertoire: Repertoire) -> None:
        """A new or restored world is not whole until this has been called."""
        self.level, self.repertoire = level, repertoire
        self.has_sides = any(one.side != MONSTERS for one in level.enemies)
        self.arrivals, self.posts, self.faults = [], {}, []
        for prop in (prop for prop in level.props if prop.solid and prop.type != KEG):
            self.posts.setdefault(cell_of(prop.at), []).append(prop.at)
        self.gather_types()
        self.events, self.hits, self.splitting, self.spawn_cells = [], [], [], {}
        for enemy in self.enemies:
            self.give_type(enemy, self.types[enemy.type_id])
        self.crowd = Crowd(self.enemies)

    def gather_types(self) -> None:
        self.types, self._makeups = self.level.types | self.tuned, {}

    def give_type(self, enemy: Enemy, kind: EnemyType) -> None:
        if kind is not self.types.get(kind.id):  # built in code
            enemy.become(kind, Makeup(kind, self.repertoire))
            return
        if kind.id not in self._makeups:
            self._makeups[kind.id] = Makeup(kind, self.repertoire)
        enemy.become(kind, self._makeups[kind.id])

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.difficulty_name]

    def has_explored(self, point: Point) -> bool:
        return bool(self.explored[int(point[1]) * self.grid.walls.width + int(point[0])])

    def foe_of(self, enemy: Enemy) -> Body:
        return self.player if enemy.foe is None else self.enemies[enemy.foe]

    def ground_of(self, enemy: Enemy) -> Obstacles:
        """What it keeps out of. From wherever it should not be, it is free to find its way back."""
        grid = self.grid
        if grid.hazards is grid.walls or enemy.makeup.airborne:
            return grid.fences
        if not enemy.journey.wading and grid.hazards.fits(enemy.at, enemy.radius):
            return grid.hazards
        return grid.barriers if grid.barriers.fits(enemy.at, enemy.radius) else grid.fences

    def tag_of(self, enemy: Enemy) -> str | None:
        return None if enemy.group is None else self.level.enemies[enemy.group].tag

    def distance_to_player(self, enemy: Enemy) -> float:
        return math.dist(enemy.at, self.player.at)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def show(self, kind: EffectKind, at: Point, height: float = 0.0) -> None:
        self.effects.append(Effect(kind, at, height, self.tick))

    def strike(self, enemy: Enemy, cause: str, victim: Body | None = None) -> None:
        """Its foe, unless another victim is given."""
        self.hits.append(Hit(enemy, victim or self.foe_of(enemy), enemy.damage, cause, enemy.at))
