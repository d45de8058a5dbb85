"""Carries out the debugger's orders."""

import math

from core.ai.hearing import make_noise
from core.ai.orders.retyping import retype
from core.ballistics.aim import shot_length
from core.catalog.enemy_type import EnemyType
from core.command import MakeNoise, Order, Retype, Spawn, ToggleCloak, ToggleGod
from core.enemy import STOP_GAP, State
from core.geometry import Point, ahead, cell_of
from core.level import MAX_ENEMIES
from core.navigation.footing import can_stand
from core.play.pickups import POWER_SECONDS
from core.play.spawning import bring_in, new_enemy
from core.world import World

STAGE_REACH = 6.0  # A spawn or a noise is placed at most this many cells from the player.
WALL_MARGIN = 0.3  # It is placed at least this many cells short of what the crosshair is on.
SPOTS_PER_CELL = 4  # This many places are tried along each cell of the line of fire.


def stage(world: World, order: Order) -> None:
    """Carry out one order, and report what it did."""
    player = world.player
    match order:
        case ToggleGod():
            world.god = not world.god
            message = f"God mode {'on' if world.god else 'off'}"
        case ToggleCloak():
            if player.concealed:
                player.cancel("cloak")
            else:
                player.start("cloak", POWER_SECONDS["cloak"])
            message = f"Cloak {'on' if player.concealed else 'off'}"
        case MakeNoise():
            make_noise(world, _crosshair_spots(world)[0])
            message = "A noise at the crosshair"
        case Retype(kinds):
            kinds = tuple(kind for kind in kinds if world.repertoire.can_run(kind, world.types))
            for changed in kinds:
                retype(world, changed)
            message = f"Tuned: {', '.join(changed.name for changed in kinds)}"
        case Spawn(kind):
            if kind not in world.types:
                return
            message = _spawn(world, world.types[kind])
    world.emit({"kind": "staged", "message": message})


def _crosshair_spots(world: World) -> list[Point]:
    """Return points along the line of fire, the furthest first."""
    player = world.player
    length = shot_length(world, STAGE_REACH) - WALL_MARGIN
    furthest = max(0, int(length * SPOTS_PER_CELL))
    steps = range(furthest, -1, -1)
    return [ahead(player.at, player.angle, step / SPOTS_PER_CELL) for step in steps]


def _would_be_seen(world: World, at: Point, radius: float) -> bool:
    """Return whether no floor or ceiling would hide a body on the line of fire from the player."""
    ground = world.ground
    player = world.player
    return ground.is_flat or ground.sees(player.at, player.z, at, ground.floor_under(at, radius))


def _spawn(world: World, kind: EnemyType) -> str:
    """Bring in one enemy as far along the line of fire as there is room, and return a message."""
    spots = _crosshair_spots(world) if len(world.enemies) < MAX_ENEMIES else []
    for at in spots:
        if (
            world.grid.room_at(cell_of(at)).fits(at, kind.radius)  # A burrower needs a room.
            and world.grid.barriers.fits(at, kind.radius)
            and can_stand(world, at, kind.radius)
            and _would_be_seen(world, at, kind.radius)
            and world.crowd.is_free(at, kind.radius)
            and math.dist(at, world.player.at) > kind.radius + STOP_GAP
        ):
            enemy = bring_in(world, new_enemy(world, kind, at), State.DORMANT)
            world.show("arrival", at)
            world.emit({"kind": "spawn", "enemy": enemy.id})
            return f"Spawned {kind.name} #{enemy.id}"
    return f"No room for {kind.the_name} at the crosshair"
