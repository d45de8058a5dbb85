"""What to do next and which way it lies, for the compass and for the bot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.bot.routes import Path, Ways, first_leg
from core.geometry import SIDES, Point, cell_of, cells_under, centre_of
from core.level import PROP_RADIUS, Trigger
from core.play.goals import exit_obstacle
from core.script.triggers import is_live
from core.space import tiles
from core.space.grid import flood
from core.world import World

MAX_TEXT = 26
VIA_CELLS = 6  # how far along the way the compass looks
VANTAGE_STEPS, MOST_VANTAGES = 7, 3  # how far from its prey it looks for a shot, and for how many


@dataclass(frozen=True)
class Objective:
    text: str
    at: Point | None = None
    via: Point | None = None  # a few cells along the way there
    steps: int = 0  # in the whole way


@dataclass(frozen=True)
class Errand:
    text: str
    path: Path = ()  # from the player's cell; an exit or a switch ends it in a wall
    at: Point | None = None
    shoot: Point | None = None  # a keg in the way
    look_round: bool = False  # on getting there


def objective(world: World) -> Objective:
    errand = next_errand(world, Ways(world))
    if errand.at is None:
        return Objective(errand.text)
    leg = first_leg(errand.path)
    via = centre_of(leg[min(1, len(leg) - 1)])
    end = errand.at if leg == errand.path else centre_of(leg[-1])
    for point in [*map(centre_of, leg[1:-1]), end][:VIA_CELLS]:
        if world.grid.hazards.clear_line(world.player.at, point):
            via = point
    return Objective(errand.text, errand.at, via, len(errand.path) - 1)


def next_errand(world: World, ways: Ways) -> Errand:
    """The level's goal if it can be reached, or else whatever opens the way to it."""
    text, places = _goal(world)
    errands = _errands(world, ways, text, places) if places or _awaits_arrivals(world) else ()
    return next((errand for errand in errands if errand.path), Errand(text))


def _awaits_arrivals(world: World) -> bool:
    return world.level.exit in ("clear", "boss") and any(enemy.waiting for enemy in world.enemies)


def _goal(world: World) -> tuple[str, list[Point]]:
    exits = [centre_of((int(x), int(y))) for y, x in np.argwhere(world.grid.where(tiles.EXIT))]
    if not exits:
        return "Looking on" if world.level.watching else "No exit: look around", []
    obstacle, rule = exit_obstacle(world), world.level.exit
    if obstacle is None:
        return "Reach the exit", exits
    if rule in tiles.LOCKS.values():
        return obstacle, [pickup.at for pickup in world.pickups if pickup.type == f"{rule}_key"]
    prey = [enemy.at for enemy in world.enemies if enemy.alive and (enemy.boss or rule == "clear")]
    return obstacle if len(obstacle) <= MAX_TEXT else "Kill the boss", prey


def _errands(world: World, ways: Ways, text: str, places: list[Point]) -> Iterator[Errand]:
    """Best first. Secrets come late, and undoing a switch last."""
    yield from _ways_forward(world, ways, text, places)
    for errand in _ways_forward(world, Ways(world, kegs=True), text, places) if world.kegs else ():
        kegs = {cell: keg for keg in world.kegs for cell in cells_under(keg.at, PROP_RADIUS)}
        if cell := next((cell for cell in errand.path[1:] if cell in kegs), None):
            path, at = errand.path[: errand.path.index(cell, 1)], kegs[cell].at
            yield Errand("Shoot the keg, from afar", path, at, shoot=at)
    for errand in _ways_forward(world, Ways(world, secrets=True), text, places):
        hidden = (cell for cell in errand.path if world.grid.tile(cell) == tiles.SECRET)
        if wall := next((cell for cell in hidden if world.grid.walls.solid(*cell)), None):
            path = errand.path[: errand.path.index(wall) + 1]
            yield Errand("Find the secret wall", path, centre_of(wall))
        else:  # a switch in the open, whose wall is behind a secret
            yield errand
    yield _nearest(ways, "Press the switch again", _switches(world, ways, pressed=True))


def _ways_forward(world: World, ways: Ways, text: str, places: list[Point]) -> Iterator[Errand]:
    yield _nearest(ways, text, places)
    for lock, colour in tiles.LOCKS.items():
        if colour not in world.player.keys and any(lock in row for row in world.grid.rows):
            keys = [pickup.at for pickup in world.pickups if pickup.type == f"{colour}_key"]
            yield _nearest(ways, f"Find the {colour} key", keys)
    yield _nearest(ways, "Press the switch", _switches(world, ways, pressed=False))
    helpful = (
        _to_set_off(world, ways, trigger)
        for number, trigger in enumerate(world.level.triggers)
        if is_live(world, number) and _helps(world, trigger)
    )
    yield from sorted(helpful, key=lambda errand: len(errand.path))
    if exit_obstacle(world) and world.level.exit in ("clear", "boss"):
        yield _vantage(world, ways, text, places)


def _helps(world: World, trigger: Trigger) -> bool:
    grid = world.grid
    return (
        any(grid.player_walls.solid(*cell) and not grid.is_sliding(cell) for cell in trigger.open)
        or any(e.waiting and e.unborn and world.tag_of(e) == trigger.spawn for e in world.enemies)
        or bool(trigger.teleport and not trigger.when.enter)
    )


def _to_set_off(world: World, ways: Ways, trigger: Trigger) -> Errand:
    when = trigger.when
    if when.enter:
        return _nearest(ways, "Explore", list(map(centre_of, world.level.cells_in(when.enter))))
    if when.switch:
        return _nearest(ways, "Press the switch", [centre_of(when.switch)])
    if when.pickup:
        places = [pickup.at for pickup in world.pickups if pickup.type == when.pickup]
        return _nearest(ways, f"Take the {when.pickup.replace('_', ' ')}", places)
    if tag := when.dead or when.wounded:
        prey = [enemy.at for enemy in world.enemies if enemy.alive and world.tag_of(enemy) == tag]
        errand = _nearest(ways, "Fight to open the way", prey)
        return errand if errand.path else _vantage(world, ways, errand.text, prey)
    return Errand("")


def _vantage(world: World, ways: Ways, text: str, prey: list[Point]) -> Errand:
    """Somewhere to shoot from, at what is caged, or beyond a pit."""
    grid = world.grid
    nearest = sorted(prey, key=lambda at: math.dist(at, world.player.at))[:MOST_VANTAGES]
    spots = [
        centre_of(cell)
        for at in ([] if grid.is_plain else nearest)
        for cell in flood(cell_of(at), grid.carries_sound, VANTAGE_STEPS)
        if grid.walls.clear_line(at, centre_of(cell))
    ]
    return replace(_nearest(ways, text, spots), look_round=True)


def _nearest(ways: Ways, text: str, places: list[Point]) -> Errand:
    by_cell = {cell_of(at): at for at in places}
    path = ways.path_to_nearest(by_cell)
    return Errand(text, path, by_cell[path[-1]] if path else None)


def _switches(world: World, ways: Ways, *, pressed: bool) -> list[Point]:
    """Those that would lower a wall which the player can walk up to."""
    grid = world.grid
    return [
        centre_of(switch.at)
        for switch in world.level.switches
        if (switch.at in grid.pressed) == pressed
        and ways.path_to_nearest(
            (x + dx, y + dy)
            for x, y in switch.toggles
            if not grid.is_floor((x, y))
            for dx, dy in SIDES
        )
    ]
