"""Names what happens in a tick of a replay, so that a test can tell what the replays cover.

A feature is a pair of a topic and a name, such as `("task", "flee")`. Each is read from what
happened in the world, and never from what a level merely lists.
"""

import math
from dataclasses import asdict

from core.geometry import ahead, bearing, cell_of
from core.player import PLAYER_RADIUS

ATTACKS = (
    "strike", "bolt", "lunge", "swing", "fuse", "quake", "emerge", "snipe", "player_hit",
)  # fmt: skip
TILE_NAMES = {
    "#": "wall", "=": "grate", "_": "pit", "~": "liquid", ",": "water", "R": "lock",
    "%": "window", "/": "slant",
}  # fmt: skip
LEDGE = 0.8  # A difference of height this great is no stair, and a level shot would miss across it.


def features_of_tick(world):
    """Yield the features of the tick that the world has just played."""
    yield "difficulty", world.difficulty_name
    yield from _features_of_bodies(world)
    if world.ground.has_heights:
        yield from _features_of_heights(world)
    for event in world.events:
        yield from _features_of_event(world, event)


def _ground_at(world, point):
    return TILE_NAMES.get(world.grid.tile(cell_of(point)))


def _features_of_bodies(world):
    player = world.player
    yield "player in", _ground_at(world, player.at)
    yield "player against", _ground_at(world, ahead(player.at, player.angle, PLAYER_RADIUS + 0.001))
    for enemy in world.enemies:
        if enemy.alive and not enemy.asleep:
            yield "task", enemy.task
            yield "flyer over", _ground_at(world, enemy.at)


def _features_of_heights(world):
    ground = world.ground
    player = world.player
    # The view lags behind a step up or down, and behind nothing else.
    if abs(player.view_lag) > 0.15:
        yield "stairs", "up" if player.view_lag > 0 else "down"
    if player.z - ground.floor_under(player.at, PLAYER_RADIUS) > LEDGE:
        yield "falling", "player"
    for number, (platform, state) in enumerate(zip(ground.platforms, world.platforms, strict=True)):
        if state.height == state.target:
            continue
        if platform.lift is None:
            yield "action", "move"
        elif state.target == platform.stops[0]:
            yield "lift", "returning"
        else:
            is_aboard = ground.platform_at.get(cell_of(player.at)) == number
            yield "lift", "ridden" if is_aboard else "called"
    for enemy in world.enemies:
        if enemy.alive and enemy.z - ground.floor_under(enemy.at, enemy.radius) > LEDGE:
            yield "falling", "flyer" if enemy.makeup.airborne else "walker"


def _features_of_event(world, event):
    kind = event["kind"]
    if kind in ATTACKS and event["enemy"] is not None:
        yield "attacker", world.enemies[event["enemy"]].type.id
    if kind in ("raise", "summon"):
        yield "attacker", world.enemies[event["by"]].type.id
    elif kind == "player_hit":
        yield "player hurt by", event["cause"]
        if event["cause"] == "keg":
            yield "keg hit", "player"
    elif kind == "enemy_hit":
        yield from _features_of_wound(world, event)
    elif kind == "staged":
        yield "order", event["message"].split()[0]
    elif kind == "trigger":
        yield from _features_of_trigger(world, event)
    elif kind == "spawn" and world.level.triggers:
        group = world.level.enemies[world.enemies[event["enemy"]].group]
        yield "action", "spawn"
        yield "arrival", "area" if group.area else "post"
    elif kind == "state" and event["cause"] == "a trigger":
        if not world.level.enemies[world.enemies[event["enemy"]].group].waiting:
            yield "action", "wake"
    elif kind in ("open", "close", "teleport"):
        yield "action", kind


def _features_of_wound(world, event):
    victim = world.enemies[event["enemy"]]
    if event["by"] == "player":
        yield "player's hit", event["weapon"]
        if world.level.missiles:
            yield "missile hit", event["weapon"]
        if abs(victim.z - world.player.z) > LEDGE:
            yield "aimed", "up" if victim.z > world.player.z else "down"
        start = world.player.at
        for distance in range(math.ceil(math.dist(start, victim.at))):
            point = ahead(start, bearing(start, victim.at), distance)
            yield "shot across", _ground_at(world, point)
    elif event["by"] is None:
        yield f"{event['weapon']} hit", "enemy"
    elif world.enemies[event["by"]].side == victim.side:
        yield "infighting", "same_side"
    else:
        yield "infighting", "other_side"


def _features_of_trigger(world, event):
    trigger = world.level.triggers[event["trigger"]]
    (cause,) = (key for key, value in asdict(trigger.when).items() if value is not None)
    yield "repeating cause" if trigger.repeat else "cause", cause
    if event["message"]:
        yield "action", "message"
    if any(other["kind"] == "teleport" for other in world.events) and trigger.teleport:
        yield "teleport by", cause
    for x, y in trigger.open:
        yield "opened", TILE_NAMES.get(world.level.rows[y][x])
