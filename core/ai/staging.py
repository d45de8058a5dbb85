"""The debugger's orders: `spawn:TYPE`, `noise`, `cloak` and `god`."""

import math

from core.ai.brain import make_noise
from core.ballistics.aim import shot_length
from core.catalog.enemy_type import EnemyType
from core.enemy import STOP_GAP, State
from core.geometry import Point, ahead, cell_of
from core.level import MAX_ENEMIES
from core.play.pickups import POWER_SECONDS
from core.play.spawning import bring_in, new_enemy
from core.world import World

STAGE_REACH = 6.0


def stage(world: World, order: str) -> None:
    verb, _, argument = order.partition(":")
    player = world.player
    world.staged = True
    if verb == "god":
        world.god = not world.god
        message = f"God mode {'on' if world.god else 'off'}"
    elif verb == "cloak":
        if player.concealed:
            player.cancel("cloak")
        else:
            player.start("cloak", POWER_SECONDS["cloak"])
        message = f"Cloak {'on' if player.concealed else 'off'}"
    elif verb == "noise":
        make_noise(world, _crosshair_spots(world)[0])
        message = "A noise at the crosshair"
    elif verb == "spawn" and argument in world.level.types:
        message = _spawn(world, world.level.types[argument])
    else:
        return
    world.emit("staged", message=message)


def _crosshair_spots(world: World) -> list[Point]:
    """Points on the line of fire, furthest first."""
    player, length = world.player, shot_length(world, STAGE_REACH)
    steps = range(max(0, int((length - 0.3) * 4)), -1, -1)
    return [ahead(player.at, player.angle, step / 4) for step in steps]


def _spawn(world: World, kind: EnemyType) -> str:
    for at in _crosshair_spots(world) if len(world.enemies) < MAX_ENEMIES else ():
        if (
            world.grid.room_at(cell_of(at)).fits(at, kind.radius)  # a burrower needs a room
            and world.crowd.is_free(at, kind.radius)
            and math.dist(at, world.player.at) > kind.radius + STOP_GAP
        ):
            enemy = bring_in(world, new_enemy(world, kind, at), State.DORMANT)
            world.show("arrival", at)
            world.emit("spawn", enemy)
            return f"Spawned {kind.name} #{enemy.id}"
    return f"No room for {kind.the_name} at the crosshair"
