"""Holds everything that changes in play."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import Count, Damage, Moment, Real, Whole, between
from core.base.rng import Rng
from core.behaviour import Makeup, Repertoire
from core.catalog.descent.perks import Perks
from core.catalog.difficulty import DIFFICULTIES, Difficulty
from core.catalog.enemy_type import EnemyType
from core.catalog.weapons import KNOCKBACK, Arsenal, Weapon
from core.enemy import Enemy
from core.events import Event
from core.geometry import Cell, Point, cell_of
from core.level import KEG, MONSTERS, Level
from core.level_difficulty import is_there_on, vacant_tags
from core.level_ground import relief_of
from core.player import Player
from core.space.crowd import Crowd
from core.space.grid import Grid
from core.space.ground import Ground
from core.space.obstacles import Obstacles
from core.space.relief import Relief
from core.trigger import FloorHeight, Rest

BOLT_HEIGHT = 0.55  # On a flat level, a bolt is drawn this far above the floor.
LOWEST_EFFECT = 0.05  # An effect in the air is shown at least this far above its floor.

MOST_FAULTS = 8  # At most this many faults wait to be shown.

Body = Player | Enemy
EffectKind = Literal[
    "blood", "gore", "gibs", "puff", "blast", "plasma", "flame", "arrival", "quake", "dust",
    "chips",
]  # fmt: skip


@dataclass(slots=True)
class Bolt:
    """A projectile that an enemy has thrown."""

    at: Point
    angle: Real
    speed: Annotated[float, between(0, 10_000)]
    damage: Damage
    owner: Count
    ticks_left: Whole
    # It turns toward its quarry by up to this many radians a tick.
    homing: Annotated[float, between(0, 1)] = 0.0
    # This is the id of the enemy that it homes on, or None for the player.
    quarry: Count | None = None
    blast: Annotated[float, between(0, 8)] = 0.0
    height: Real = BOLT_HEIGHT  # It is this far above the level's zero.
    slope: Real = 0.0  # It rises this much for each cell that it flies.


@dataclass(slots=True)
class Missile:
    """A projectile that the player has fired."""

    weapon: str
    at: Point
    angle: Real
    pitch: Real
    flown: Annotated[float, between(0, 1000)] = 0.0
    berserk: bool = False
    z: Real = 0.0  # The player stood at this height to fire it.
    pierced: list[Count] = field(default_factory=list)  # It has passed through these enemies.


@dataclass(slots=True)
class Keg:
    at: Point
    bursts_at: Moment | None = None
    is_own: bool = False  # The player set it down. It blocks nobody.


@dataclass(slots=True)
class PlatformState:
    """Says where one of the ground's platforms is, and where it is going."""

    height: FloorHeight
    target: FloorHeight
    speed: Annotated[float, between(0, 1000)] = 0.0  # It rises or sinks this far in a second.
    idle: Count = 0  # A lift has stood at its far end, without the player, for this many ticks.


@dataclass(slots=True)
class Incoming:
    """An enemy that a trigger has called for."""

    enemy: Count
    at: Point | None  # This is None while there is no room.
    due: Moment


@dataclass(slots=True)
class Pickup:
    type: str
    at: Point
    dropped: bool = False


@dataclass(slots=True)
class Effect:
    """Something that is only seen. It is stored, so that a rewound or loaded frame shows it."""

    kind: EffectKind
    at: Point
    height: Real  # It is this far above `z`. At 0 it stands there, and is not centred on it.
    born: Moment
    z: Real = 0.0  # The floor beneath it was this far above the level's zero.


@dataclass(slots=True)
class Noise:
    """A noise or a shout, with the cells that it reached."""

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
    # These keep an enemy or a secret from counting twice toward the rank.
    revived: list[Count] = field(default_factory=list)  # These ids have died and come back.
    found_secrets: list[Cell] = field(default_factory=list)  # Each is known by its first cell.


@dataclass(frozen=True, slots=True)
class Hit:
    """A wound that waits for the damage phase of this tick."""

    source: Body | None  # None stands for the level itself.
    victim: Body
    damage: int
    cause: str
    origin: Point  # The victim is pushed away from here.
    weapon: Weapon | None = None
    knockback: float = KNOCKBACK  # It pushes a small enemy back by this many cells.


class _Linked:
    """These attributes are supplied or worked out by `World.link`, and never stored."""

    level: Level
    repertoire: Repertoire
    arsenal: Arsenal  # These are the weapons as this level has them.
    perks: Perks | None
    ground: Ground
    crowd: Crowd[Enemy]
    events: list[Event]
    hits: list[Hit]
    faults: list[str]  # Users' mods raised these errors. Whoever shows them clears them.
    splitting: list[Enemy]
    # These bring enemies in, and are called at the end of this tick.
    arrivals: list[Callable[[], None]]
    types: dict[str, EnemyType]
    has_sides: bool
    vacant_tags: dict[str, bool]  # Nobody has these on this difficulty. True awaits a spawn.
    rests: list[tuple[int, Rest]]  # Each `rest` of the level comes with its trigger's number.
    posts: dict[Cell, list[Point]]  # These are the solid props that cannot be destroyed, by cell.
    # This is a cache, by area, of the cells in which enemies may be placed.
    spawn_cells: dict[str | None, list[Cell]]
    areas_at: dict[Cell, set[str | None]]  # This is a cache of the named areas at a cell.
    _makeups: dict[str, Makeup]


@dataclass(slots=True, kw_only=True)
class World(_Linked):
    grid: Grid
    player: Player
    rng: Rng
    explored: bytearray  # There is one byte for each cell.
    difficulty_name: str = "normal"
    seed: int | None = None  # The game began with this seed. The rules never read it.
    tick: Count = 0
    outcome: Literal["playing", "exit", "dead"] = "playing"
    god: bool = False
    enemies: list[Enemy] = field(default_factory=list)  # An enemy's id is its index here.
    bolts: list[Bolt] = field(default_factory=list)
    missiles: list[Missile] = field(default_factory=list)
    kegs: list[Keg] = field(default_factory=list)
    incoming: list[Incoming] = field(default_factory=list)
    fired: list[Count] = field(default_factory=list)  # These triggers have gone off.
    # The causes of these triggers held on the last tick.
    holding: list[Count] = field(default_factory=list)
    # Each trigger that is waiting out its delay has here the tick on which it goes off.
    delayed: dict[Count, Count] = field(default_factory=dict)
    pickups: list[Pickup] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    noise: Noise | None = None
    shout: Noise | None = None
    # These stand in place of the level's types.
    tuned: dict[str, EnemyType] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    search_credit: Whole = 0  # Enemies may still search this many nodes on this tick.
    search_queue: list[Count] = field(default_factory=list)  # These enemies wait for a route.
    # There is one of these for each of `ground.platforms`, in the same order.
    platforms: list[PlatformState] = field(default_factory=list)
    # Each perk that has done anything on this level has here the tick on which it last did.
    perks_used: dict[str, Moment] = field(default_factory=dict)

    def link(self, level: Level, repertoire: Repertoire, relief: Relief | None = None) -> None:
        """Supply all that is not stored. A new or restored world is not whole without this.

        It saves time to give the `relief` of another world of the same level.
        """
        self.level = level
        self.repertoire = repertoire
        self.arsenal = level.arsenal()
        self.player.arsenal = self.arsenal
        self.perks = level.perks
        present = (group for group in level.enemies if is_there_on(group, self.difficulty_name))
        self.has_sides = any(group.side != MONSTERS for group in present)
        self.vacant_tags = vacant_tags(level, self.difficulty_name)
        self.rests = [
            (number, action)
            for number, trigger in enumerate(level.triggers)
            for action in trigger.actions()
            if isinstance(action, Rest)
        ]
        self.events = []
        self.hits = []
        self.faults = []
        self.splitting = []
        self.arrivals = []
        self.spawn_cells = {}
        self.areas_at = {}
        self.posts = {}
        for prop in level.props:
            if prop.solid and prop.type != KEG:
                self.posts.setdefault(cell_of(prop.at), []).append(prop.at)
        self._link_ground(relief or relief_of(level))
        self.gather_types()
        for enemy in self.enemies:
            self.give_type(enemy, self.types[enemy.type_id])
        self.crowd = Crowd(self.enemies)

    def _link_ground(self, relief: Relief) -> None:
        """Build the ground, and put its platforms where this world has them."""
        self.ground = Ground(relief, self.grid)
        starts = [platform.stops[0] for platform in self.ground.platforms]
        if not self.platforms:
            self.platforms = [PlatformState(start, start) for start in starts]
        for number, state in enumerate(self.platforms[: len(starts)]):
            self.ground.set_height(number, state.height)

    def gather_types(self) -> None:
        """Work out the types in force: the level's, and the tuned ones in their place."""
        self.types = self.level.types | self.tuned
        self._makeups = {}

    def give_type(self, enemy: Enemy, kind: EnemyType) -> None:
        """Make the enemy one of this type. All the enemies of a type share one `Makeup`."""
        # The type was built in code, so its id is no key to the cache.
        if kind is not self.types.get(kind.id):
            enemy.become(kind, Makeup(kind, self.repertoire))
            return
        if kind.id not in self._makeups:
            self._makeups[kind.id] = Makeup(kind, self.repertoire)
        enemy.become(kind, self._makeups[kind.id])

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.difficulty_name]

    @property
    def killer(self) -> Enemy | None:
        """Return the enemy that killed the player, or None if they live or no enemy did it."""
        return None if self.player.killer is None else self.enemies[self.player.killer]

    def has_explored(self, point: Point) -> bool:
        return bool(self.explored[int(point[1]) * self.grid.walls.width + int(point[0])])

    def foe_of(self, enemy: Enemy) -> Body:
        return self.player if enemy.foe is None else self.enemies[enemy.foe]

    def ground_of(self, enemy: Enemy) -> Obstacles:
        """Return the obstacles that the enemy keeps out of.

        An enemy that is already somewhere it should not be gets fewer, so that it can find its way
        back.
        """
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

    def report_fault(self, fault: str) -> None:
        """Note what a mod has done wrong, unless that is already waiting to be shown."""
        if fault not in self.faults and len(self.faults) < MOST_FAULTS:
            self.faults.append(fault)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def show(self, kind: EffectKind, at: Point, height: float = 0.0) -> None:
        """Add an effect this far above the floor. It is drawn, and changes nothing."""
        self.effects.append(Effect(kind, at, height, self.tick, self.ground.floor_at(at)))

    def show_in_air(self, kind: EffectKind, at: Point, height: float) -> None:
        """Add an effect this far above the level's zero."""
        if not self.ground.is_flat:
            height = max(LOWEST_EFFECT, height - self.ground.floor_at(at))
        self.show(kind, at, height)

    def strike(self, enemy: Enemy, cause: str, victim: Body | None = None) -> None:
        """Queue a hit by the enemy on its foe, or on another victim if one is given."""
        self.hits.append(Hit(enemy, victim or self.foe_of(enemy), enemy.damage, cause, enemy.at))
