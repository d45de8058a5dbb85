"""Two types set on each other, with the player looking on."""

import math
from collections.abc import Mapping

from core.ai.built_in import BUILT_IN
from core.base.clock import ticks
from core.base.rng import Rng
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.command import IDLE
from core.level import EnemyGroup, Level
from core.simulation import new_world, step
from core.space import tiles
from core.world import World

SIDES = ("red", "blue")
MOST_A_SIDE = 50
CHASE = 1.5  # the demons' base speed
LIMIT_SECONDS = 120  # then it is a draw
FRONT = 2.6  # from the middle to each side's first rank
JITTER = 0.3  # on each place, so that each seed is another fight


def duel_level(
    types: Mapping[str, EnemyType], names: tuple[str, str], counts: tuple[int, int], seed: int
) -> Level:
    spacing = 2 * max(types[name].radius for name in names) + 2 * JITTER + 0.1
    files = math.ceil(math.sqrt(max(counts) * 2))
    depth = math.ceil(max(counts) / files)
    half_x, half_y = (
        math.ceil(FRONT + depth * spacing + 2),
        max(4, math.ceil(files * spacing / 2 + 1)),
    )
    rng, groups = Rng(seed), []
    for name, count, side, way in zip(names, counts, SIDES, (-1, 1), strict=True):
        for number in range(count):
            rank, file = divmod(number, files)
            x = half_x + 1.5 + way * (FRONT + spacing / 2 + rank * spacing)
            y = half_y + 1.5 + (file - (min(count, files) - 1) / 2) * spacing
            at = x + rng.uniform(-JITTER, JITTER), y + rng.uniform(-JITTER, JITTER)
            groups.append(EnemyGroup(name, at=at, state="wander", side=side, facing=90 + 90 * way))
    if seed % 2:  # enemies act in order, and it is worth something to go last
        groups.reverse()
    edge = "".join("3" if x % 4 == half_x % 4 else tiles.WALL for x in range(-1, 2 * half_x + 2))
    floor = tiles.WALL + tiles.FLOOR * (2 * half_x + 1) + tiles.WALL
    rows = [
        edge,
        *[floor] * (2 * half_y + 1),
        floor[: half_x + 1] + tiles.START + floor[half_x + 2 :],
        edge,
    ]
    return Level(
        rows=tuple(rows),
        name=" v ".join(
            f"{types[n].name}{f' x{c}' * (c > 1)}" for n, c in zip(names, counts, strict=True)
        ),
        theme="yard",
        chase=CHASE,
        facing=270,
        watching=True,
        enemies=tuple(groups),
        types=dict(types),
    )


def standing(world: World) -> list[str]:
    """The sides that still have someone alive."""
    return [side for side in SIDES if any(e.alive and e.side == side for e in world.enemies)]


def is_decided(world: World) -> bool:
    return (len(standing(world)) < 2 and not world.bolts) or world.tick >= ticks(LIMIT_SECONDS)


def winner(world: World) -> int | None:
    """0 or 1, or None for a draw."""
    left = standing(world)
    return SIDES.index(left[0]) if len(left) == 1 else None


def fight(level: Level, seed: int, difficulty: str, repertoire: Repertoire = BUILT_IN) -> World:
    world = new_world(level, seed=seed, difficulty=difficulty, repertoire=repertoire)
    while not (is_decided(world) or world.faults):
        step(world, IDLE)
    return world
