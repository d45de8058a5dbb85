"""Writes a world as one line of the JSON trace."""

import math
from typing import Any

from core.ai.why import explain, hearing_of_last_noise, why_not_moving, why_not_seeing
from core.ai.words.sentence import says
from core.base.clock import TICK
from core.base.codec import to_plain
from core.enemy import Enemy
from core.events import Event, pair
from core.geometry import Point
from core.world import World

_DIGITS = 6  # Figures are rounded to this many decimals, which hides how maths libraries differ.


def trace_line(world: World, events: list[Event], *, why: bool = False) -> dict[str, Any]:
    """Return the world after a tick as plain data. `why` adds each enemy's reasons."""
    player = world.player
    enemies = [_enemy(enemy) for enemy in world.enemies]
    if why:
        for entry, enemy in zip(enemies, world.enemies, strict=True):
            entry.update(_why(world, enemy))
    return {
        "tick": world.tick,
        "t": round(world.tick * TICK, _DIGITS),
        "outcome": world.outcome,
        "player": {
            **_place(player.at),
            "z": round(player.z, _DIGITS),
            "angle": round(math.degrees(player.angle), _DIGITS) % 360,
            "pitch": round(player.pitch, _DIGITS),
            "hp": player.kit.hp,
            "armor": player.kit.armor,
            "weapon": player.kit.in_hand,
            "ammo": player.ammo.loaded,
            "reserve": player.ammo.reserve,
            "stamina": round(player.stamina, 2),
            "keys": list(player.keys),
            "concealed": player.concealed,
        },
        "enemies": enemies,
        "bolts": [{**_place(bolt.at), "enemy": bolt.owner} for bolt in world.bolts],
        "missiles": [{**_place(one.at), "weapon": one.weapon} for one in world.missiles],
        "kegs": [_place(keg.at) for keg in world.kegs],
        "events": events,
    }


def _enemy(enemy: Enemy) -> dict[str, Any]:
    # The older key, `target`, says only True of another enemy. `foe` gives that enemy's id.
    target: str | bool | None = None
    foe: str | int | None = None
    if enemy.alive and enemy.has_target:
        target = "player" if enemy.foe is None else True
        foe = "player" if enemy.foe is None else enemy.foe
    return {
        "id": enemy.id,
        "type": enemy.type.id,
        **_place(enemy.at),
        "z": round(enemy.z, _DIGITS),
        "radius": round(enemy.radius, _DIGITS),
        "hp": enemy.hp,
        "max_hp": enemy.max_hp,
        "alive": enemy.alive,
        "state": enemy.state.value,
        "task": enemy.running.name,
        "phase": enemy.phase or None,
        "sees": enemy.sees,
        "target": target,
        "lkp": pair(enemy.lkp) if enemy.lkp else None,
        "route": [pair(point) for point in enemy.journey.route],
        "search": enemy.journey.outcome,
        "timers": {name: round(enemy.seconds_left(name), 3) for name in enemy.timers},
        "task_key": enemy.task,
        "facing": round(math.degrees(enemy.facing) % 360, _DIGITS) % 360,
        "side": enemy.side,
        "foe": foe,
    }


def _why(world: World, enemy: Enemy) -> dict[str, Any]:
    heard, how = hearing_of_last_noise(world, enemy)
    return {
        "says": says(world, enemy),
        "tasks": to_plain(explain(world, enemy)),
        "why": {
            "not_moving": why_not_moving(world, enemy),
            "not_seeing": why_not_seeing(world, enemy),
            "not_hearing": None if heard else how,
        },
    }


def _place(point: Point) -> dict[str, float]:
    x, y = pair(point)
    return {"x": x, "y": y}
