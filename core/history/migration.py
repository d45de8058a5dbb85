"""Reads the worlds of older formats."""

from typing import Any

from core.base.codec import DataError, decode, encode


def world_from_format_1(data: bytes) -> bytes:
    """Return a format 1 snapshot in today's format.

    In format 1, every enemy had a field for every task, and the explored map was in hexadecimal.
    """
    world = decode(dict[str, Any], data)
    try:
        world["explored"] = bytes.fromhex(world["explored"])
        for enemy in world.get("enemies", ()):
            enemy["type_id"] = enemy["type"]
            enemy["memory"] = _memory(enemy)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise DataError("its world is malformed") from error
    return encode(world)


def _memory(enemy: dict[str, Any]) -> dict[str, Any]:
    """Return the memory of every task and trait that format 1 had.

    Those that the enemy's type lacks are dropped as the world is linked.
    """
    spot = enemy.get("spot")
    repeats = enemy.get("repeats", 0)
    task = enemy.get("task")
    # The tasks shared `spot` and `repeats`, so those belong to whichever was running.
    running = {
        "wander": {"Stroll": {"to": spot}},
        "lunge": {"Dash": {"end": spot if enemy.get("phase") == "dash" else None}},
        "quake": {"Quakes": {"left": repeats}},
        "burrow": {"Tunnel": {"exit": spot, "volleys": repeats}},
    }
    return {
        "Round": {"corners": enemy.get("patrol", []), "next": enemy.get("waypoint", 0)},
        "Arm": {"swing": enemy.get("swing")},
        "Wick": {"lit": enemy.get("fuse_lit", False)},
        "Gallop": {
            "spent": enemy.get("trample_spent", False),
            "bearing_down": enemy.get("bearing_down", False),
        },
        **running.get(str(task), {}),
    }
