"""Builds and plays a duel, in which two types fight while the player looks on."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from core.ai.built_in import BUILT_IN
from core.base.clock import ticks
from core.base.rng import Rng
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.catalog.themes import LIT_WALL
from core.command import IDLE
from core.level import EnemyGroup, Level
from core.simulation import new_world, step
from core.space import tiles
from core.world import World

SIDES: tuple[str, str] = ("red", "blue")
MOST_A_SIDE = 50
CHASE = 1.5  # This is the demons' base speed, in cells a second.
LIMIT_SECONDS = 120  # A duel that lasts this long is a draw.
FRONT = 2.6  # Each side's first rank starts this many cells from the middle.
JITTER = 0.3  # Each enemy is moved by up to this many cells, so that each seed is another fight.
GAP = 0.1  # Neighbours stand at least this many cells apart, however they are moved.
ROOM_BEHIND = 2  # The floor runs on for this many cells behind the last rank.
ROOM_BESIDE = 1  # It runs on for this many beside the outermost file.
LEAST_HALF_HEIGHT = 4  # The floor runs at least this many cells north and south of the middle.
LAMP_EVERY = 4  # The north and south walls have a lamp in one of this many cells.


@dataclass(frozen=True)
class _Formation:
    """The grid that each side stands in, and the size of the yard that holds both."""

    files: int  # A full rank has this many enemies.
    spacing: float  # Ranks, and files, are this many cells apart.
    half_width: int  # The floor has this many cells on each side of its middle one.
    half_height: int


def duel_level(
    types: Mapping[str, EnemyType], names: tuple[str, str], counts: tuple[int, int], seed: int
) -> Level:
    """Return a yard with the first type's side to the west, and the second's to the east."""
    formation = _formation_for(max(types[name].radius for name in names), max(counts))
    rng = Rng(seed)
    groups = []
    for name, count, side in zip(names, counts, SIDES, strict=True):
        groups += _line_up(rng, formation, name, count, side)
    if seed % 2:  # Enemies act in order and going last is an advantage, so the sides take turns.
        groups.reverse()
    return Level(
        rows=_yard(formation),
        name=title_of(types, names, counts),
        theme="yard",
        chase=CHASE,
        facing=270,
        watching=True,
        enemies=tuple(groups),
        types=dict(types),
    )


def title_of(
    types: Mapping[str, EnemyType], names: tuple[str, str], counts: tuple[int, int]
) -> str:
    """Return a duel's name, such as "imp x3 v baron"."""
    return " v ".join(
        f"{types[name].name} x{count}" if count > 1 else types[name].name
        for name, count in zip(names, counts, strict=True)
    )


def _formation_for(radius: float, count: int) -> _Formation:
    """Return a formation that is about twice as wide as it is deep."""
    spacing = 2 * radius + 2 * JITTER + GAP
    files = math.ceil(math.sqrt(count * 2))
    ranks = math.ceil(count / files)
    half_width = math.ceil(FRONT + ranks * spacing + ROOM_BEHIND)
    half_height = max(LEAST_HALF_HEIGHT, math.ceil(files * spacing / 2 + ROOM_BESIDE))
    return _Formation(files, spacing, half_width, half_height)


def _line_up(rng: Rng, formation: _Formation, name: str, count: int, side: str) -> list[EnemyGroup]:
    is_west = side == SIDES[0]
    outward = -1 if is_west else 1
    facing = 0 if is_west else 180
    # The middle is past one wall and half of the floor, in the centre of its cell.
    middle_x = formation.half_width + 1.5
    middle_y = formation.half_height + 1.5
    middle_file = (min(count, formation.files) - 1) / 2
    spacing = formation.spacing
    groups = []
    for number in range(count):
        rank, file = divmod(number, formation.files)
        x = middle_x + outward * (FRONT + spacing / 2 + rank * spacing)
        y = middle_y + (file - middle_file) * spacing
        at = (x + rng.uniform(-JITTER, JITTER), y + rng.uniform(-JITTER, JITTER))
        groups.append(EnemyGroup(name, at=at, state="wander", side=side, facing=facing))
    return groups


def _yard(formation: _Formation) -> tuple[str, ...]:
    """Return the map, which has one more row of floor to the south for the player."""
    half = formation.half_width
    offsets = range(-half - 1, half + 2)
    edge = "".join(LIT_WALL if offset % LAMP_EVERY == 0 else tiles.WALL for offset in offsets)
    half_floor = tiles.FLOOR * half
    floor = tiles.WALL + half_floor + tiles.FLOOR + half_floor + tiles.WALL
    start = tiles.WALL + half_floor + tiles.START + half_floor + tiles.WALL
    floors = [floor] * (2 * formation.half_height + 1)
    return (edge, *floors, start, edge)


def standing(world: World) -> list[str]:
    """Return the sides that still have someone alive. What is inert cannot fight, so it loses."""
    alive = {enemy.side for enemy in world.enemies if enemy.alive and not enemy.makeup.inert}
    return [side for side in SIDES if side in alive]


def is_settled(world: World) -> bool:
    """Return whether a side has fallen, and no bolt could still make it a draw."""
    left = standing(world)
    if len(left) == len(SIDES):
        return False
    # The winners may go on throwing for ever, but only the losers' bolts can change the result.
    return all(world.enemies[bolt.owner].side in left for bolt in world.bolts)


def is_decided(world: World) -> bool:
    """Return whether time is up, or the fight is settled."""
    return world.tick >= ticks(LIMIT_SECONDS) or is_settled(world)


def winner(world: World) -> int | None:
    """Return the index of the side that has won, or None for a draw."""
    left = standing(world)
    return SIDES.index(left[0]) if len(left) == 1 else None


def fight(level: Level, seed: int, difficulty: str, repertoire: Repertoire = BUILT_IN) -> World:
    """Play a duel until it is decided or a mod fails, and return the world as it ends."""
    world = new_world(level, seed=seed, difficulty=difficulty, repertoire=repertoire)
    while not (is_decided(world) or world.faults):
        step(world, IDLE)
    return world
