"""An agent that explores until it finds the exit, and shoots what it sees on the way.

hellcast play --agent examples/explorer.py
hellcast trial 1 --agent examples/explorer.py
"""

import math

from hellcast import Command, Seen, bearing, line_of_sight, route

keys: dict[str, tuple[float, float]] = {}  # This remembers where each key was seen.


def act(seen: Seen) -> Command:
    """Fight what is near, turn on whatever hurts from behind, and otherwise walk on."""
    me = seen["player"]
    for pickup in seen["pickups"]:
        if pickup["type"].endswith("key"):
            keys[pickup["type"]] = pickup["x"], pickup["y"]

    near = [enemy for enemy in seen["enemies"] if enemy["distance"] < 9]
    if near and line_of_sight(seen, (near[0]["x"], near[0]["y"])):
        return fight(near[0]["bearing"], near[0]["distance"])
    if me["hurt_from"] is not None and abs(me["hurt_from"]) > 30:
        return Command(turn=me["hurt_from"] / 2)

    way = choose_way(seen)
    if not way:  # With nowhere left to go, it tries a switch.
        way = route(seen, "T")
        if len(way) == 1:
            turn = bearing(seen, way[0])
            return Command(turn=turn / 4, use=abs(turn) < 10)
    if not way:
        return Command(turn=1)
    turn = bearing(seen, way[0])
    forward = 1 if abs(turn) < 50 else 0
    return Command(forward=forward, turn=turn / 4, reload=me["ammo"] < 5)


def choose_way(seen: Seen) -> list[tuple[float, float]]:
    """Return a route to a key that it lacks, or else to the exit, or else to unexplored ground."""
    held = seen["player"]["keys"]
    wanted = [at for key, at in keys.items() if key.removesuffix("_key") not in held]
    way = route(seen, wanted[0]) if wanted else []
    if not way and seen["objective"] == "Reach the exit":
        way = route(seen, "X")
    return way or route(seen, "?")


def fight(turn: float, distance: float) -> Command:
    """Turn to an enemy, and fire once on target. A shot hits within half a cell of its line."""
    on_target = abs(math.sin(math.radians(turn))) * distance < 0.4
    return Command(turn=turn / 2, fire=on_target, forward=-1 if distance < 3 else 0)
