"""A world as one line of the JSON trace."""

import math
from typing import Any

from core.base.clock import TICK
from core.enemy import Enemy
from core.events import Event
from core.geometry import Point
from core.world import World

_DIGITS = 6


def trace_line(world: World, events: list[Event]) -> dict[str, Any]:
    player = world.player
    return {
        "tick": world.tick,
        "t": round(world.tick * TICK, _DIGITS),
        "outcome": world.outcome,
        "player": {
            **_place(player.at),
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
        "enemies": [_enemy(enemy) for enemy in world.enemies],
        "bolts": [{**_place(bolt.at), "enemy": bolt.owner} for bolt in world.bolts],
        "events": events,
    }


def _enemy(enemy: Enemy) -> dict[str, Any]:
    return {
        "id": enemy.id,
        "type": enemy.type.id,
        **_place(enemy.at),
        "radius": round(enemy.radius, _DIGITS),
        "hp": enemy.hp,
        "max_hp": enemy.max_hp,
        "alive": enemy.alive,
        "state": enemy.state.value,
        "task": enemy.running.name,
        "phase": enemy.phase or None,
        "sees": enemy.sees,
        "target": "player" if enemy.alive and enemy.has_target else None,
        "lkp": _pair(enemy.lkp) if enemy.lkp else None,
        "route": [_pair(point) for point in enemy.journey.route],
        "search": enemy.journey.outcome,
        "timers": {name: round(enemy.seconds_left(name), 3) for name in enemy.timers},
    }


def _pair(point: Point) -> list[float]:
    return [round(point[0], _DIGITS), round(point[1], _DIGITS)]


def _place(point: Point) -> dict[str, float]:
    return dict(zip("xy", _pair(point), strict=True))
