"""An agent that explores until it finds the exit, and shoots what it sees on the way.

hellcast play --agent examples/explorer.py
hellcast trial 1 --agent examples/explorer.py
"""

import math

from hellcast import Command, Seen, bearing, line_of_sight, route

keys: dict[str, tuple[float, float]] = {}  # where each was seen


def act(seen: Seen) -> Command:
    me = seen["player"]
    keys.update((p["type"], (p["x"], p["y"])) for p in seen["pickups"] if p["type"].endswith("key"))
    near = [enemy for enemy in seen["enemies"] if enemy["distance"] < 9]
    if near and line_of_sight(seen, (near[0]["x"], near[0]["y"])):
        return fight(near[0]["bearing"], near[0]["distance"])
    if me["hurt_from"] is not None and abs(me["hurt_from"]) > 30:
        return Command(turn=me["hurt_from"] / 2)
    wanted = [at for key, at in keys.items() if key.removesuffix("_key") not in me["keys"]]
    way = route(seen, wanted[0]) if wanted else []
    if not way and seen["objective"] == "Reach the exit":
        way = route(seen, "X")
    way = way or route(seen, "?")
    if not way and len(way := route(seen, "T")) == 1:  # with nowhere left to go, try a switch
        turn = bearing(seen, way[0])
        return Command(turn=turn / 4, use=abs(turn) < 10)
    if not way:
        return Command(turn=1)
    turn = bearing(seen, way[0])
    return Command(forward=abs(turn) < 50, turn=turn / 4, reload=me["ammo"] < 5)


def fight(turn: float, distance: float) -> Command:
    """A shot hits within half a cell of its line."""
    on_target = abs(math.sin(math.radians(turn))) * distance < 0.4
    return Command(turn=turn / 2, fire=on_target, forward=-1 if distance < 3 else 0)
