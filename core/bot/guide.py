"""Works out what the player should do next and which way it lies, for the compass and the bot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.bot.routes import Path, RouteFinder, first_leg
from core.geometry import SIDES, Cell, Point, cell_of, cells_under, centre_of
from core.level import PROP_RADIUS
from core.play.goals import exit_obstacle
from core.script.triggers import is_live
from core.space import tiles
from core.space.grid import flood
from core.trigger import Cause, Trigger
from core.world import World

MAX_TEXT = 26  # The compass has room for this many characters.
VIA_CELLS = 6  # The compass points at most this many cells along the way.
VANTAGE_STEPS = 7  # A place to shoot from is sought this many cells from an enemy out of reach.
MAX_VANTAGE_TARGETS = 3  # It is sought for only this many of the nearest such enemies.
_KILLING_EXITS = ("clear", "boss")


@dataclass(frozen=True)
class Objective:
    """What the compass shows."""

    text: str
    at: Point | None = None
    via: Point | None = None  # This point lies a few cells along the way there.
    steps: int = 0  # The whole way is this many cells long.


@dataclass(frozen=True)
class Goal:
    """Something to do, and the way there. It cannot be done if the path is empty."""

    text: str
    path: Path = ()  # It starts in the player's cell, and ends in the wall for an exit or a switch.
    at: Point | None = None
    shoot: Point | None = None  # A keg stands in the way here.
    look_round: bool = False  # The player should turn to find a target on getting there.


def objective(world: World) -> Objective:
    """Return what the compass shows for the level's next goal."""
    return _pointing_to(world, next_goal(world, RouteFinder(world)))


def objective_at(world: World, text: str, place: Point) -> Objective:
    """Return what the compass shows for the way to a given place."""
    return _pointing_to(world, _nearest(RouteFinder(world), text, [place]))


def _pointing_to(world: World, goal: Goal) -> Objective:
    """Return a goal with the furthest point of its way that is in a straight line."""
    if goal.at is None:
        return Objective(goal.text)
    leg = first_leg(goal.path)
    via = centre_of(leg[min(1, len(leg) - 1)])
    end = goal.at if leg == goal.path else centre_of(leg[-1])
    points = [*map(centre_of, leg[1:-1]), end]
    for point in points[:VIA_CELLS]:
        if world.grid.hazards.clear_line(world.player.at, point):
            via = point
    return Objective(goal.text, goal.at, via, len(goal.path) - 1)


def next_goal(world: World, routes: RouteFinder) -> Goal:
    """Return the level's own goal if it can be reached, or else whatever opens the way to it."""
    text, places = _level_goal(world)
    if places or _awaits_arrivals(world):
        for goal in _candidates(world, routes, text, places):
            if goal.path:
                return goal
    return Goal(text)


def _awaits_arrivals(world: World) -> bool:
    return world.level.exit in _KILLING_EXITS and any(enemy.waiting for enemy in world.enemies)


def _level_goal(world: World) -> tuple[str, list[Point]]:
    """Return what the level asks of the player now, and the places where that can be done."""
    exits = [centre_of((int(x), int(y))) for y, x in np.argwhere(world.grid.where(tiles.EXIT))]
    if not exits:
        text = "Looking on" if world.level.watching else "No exit: look around"
        return text, []
    obstacle = exit_obstacle(world)
    if obstacle is None:
        return "Reach the exit", exits
    rule = world.level.exit
    if rule in tiles.LOCKS.values():
        return obstacle, _pickups_of(world, f"{rule}_key")
    targets = [one.at for one in world.enemies if one.alive and (one.boss or rule == "clear")]
    text = obstacle if len(obstacle) <= MAX_TEXT else "Kill the boss"
    return text, targets


def _candidates(
    world: World, routes: RouteFinder, text: str, places: list[Point]
) -> Iterator[Goal]:
    """Yield goals, the best first. Kegs and secrets come late, and undoing a switch comes last."""
    yield from _ways_forward(world, routes, text, places)
    if world.kegs:
        yield from _kegs_in_the_way(world, text, places)
    yield from _secrets_in_the_way(world, text, places)
    yield _nearest(routes, "Press the switch again", _useful_switches(world, routes, pressed=True))


def _kegs_in_the_way(world: World, text: str, places: list[Point]) -> Iterator[Goal]:
    keg_at = {cell: keg.at for keg in world.kegs for cell in cells_under(keg.at, PROP_RADIUS)}
    for goal in _ways_forward(world, RouteFinder(world, kegs=True), text, places):
        for steps, cell in enumerate(goal.path[1:], 1):
            if cell in keg_at:
                keg = keg_at[cell]
                yield Goal("Shoot the keg, from afar", goal.path[:steps], keg, shoot=keg)
                break


def _secrets_in_the_way(world: World, text: str, places: list[Point]) -> Iterator[Goal]:
    def is_shut_secret(cell: Cell) -> bool:
        return world.grid.tile(cell) == tiles.SECRET and world.grid.walls.solid(*cell)

    for goal in _ways_forward(world, RouteFinder(world, secrets=True), text, places):
        wall = next(filter(is_shut_secret, goal.path), None)
        if wall is None:
            # This is a switch in the open, which lowers a wall that lies behind a secret.
            yield goal
        else:
            path = goal.path[: goal.path.index(wall) + 1]
            yield Goal("Find the secret wall", path, centre_of(wall))


def _ways_forward(
    world: World, routes: RouteFinder, text: str, places: list[Point]
) -> Iterator[Goal]:
    """Yield the level's goal, and then each key, switch and trigger that may lead to it."""
    yield _nearest(routes, text, places)
    for lock, colour in tiles.LOCKS.items():
        if colour not in world.player.keys and any(lock in row for row in world.grid.rows):
            yield _nearest(routes, f"Find the {colour} key", _pickups_of(world, f"{colour}_key"))
    yield _nearest(routes, "Press the switch", _useful_switches(world, routes, pressed=False))
    causes = [
        _goal_for_cause(world, routes, trigger.when)
        for number, trigger in enumerate(world.level.triggers)
        if is_live(world, number) and _would_help(world, trigger)
    ]
    yield from sorted(causes, key=lambda goal: len(goal.path))
    if exit_obstacle(world) and world.level.exit in _KILLING_EXITS:
        yield _vantage_point(world, routes, text, places)


def _would_help(world: World, trigger: Trigger) -> bool:
    """Return whether a trigger would open a way, bring new enemies in, or move the player."""
    grid = world.grid
    change = trigger.change()
    if any(grid.player_walls.solid(*cell) and not grid.is_sliding(cell) for cell in change.opens):
        return True
    yet_to_come = (enemy for enemy in world.enemies if enemy.waiting and enemy.unborn)
    if change.spawns and any(world.tag_of(enemy) in change.spawns for enemy in yet_to_come):
        return True
    # Routes already lead through teleporters, so those need no goal of their own.
    return change.destination is not None and not trigger.when.enter


def _goal_for_cause(world: World, routes: RouteFinder, cause: Cause) -> Goal:
    """Return what the player can do to bring a cause about. Nothing can be done about a time."""
    if cause.enter:
        return _nearest(routes, "Explore", list(map(centre_of, world.level.cells_in(cause.enter))))
    if cause.switch:
        return _nearest(routes, "Press the switch", [centre_of(cause.switch)])
    if cause.pickup:
        text = f"Take the {cause.pickup.replace('_', ' ')}"
        return _nearest(routes, text, _pickups_of(world, cause.pickup))
    if tag := cause.tag:
        targets = [one.at for one in world.enemies if one.alive and world.tag_of(one) == tag]
        goal = _nearest(routes, "Fight to open the way", targets)
        return goal if goal.path else _vantage_point(world, routes, goal.text, targets)
    return Goal("")


def _vantage_point(world: World, routes: RouteFinder, text: str, targets: list[Point]) -> Goal:
    """Return the nearest place from which to shoot at what is caged, or beyond a pit."""
    grid = world.grid
    spots: list[Point] = []
    if not grid.is_plain:
        nearest = sorted(targets, key=lambda at: math.dist(at, world.player.at))
        for target in nearest[:MAX_VANTAGE_TARGETS]:
            around = map(centre_of, flood(cell_of(target), grid.carries_sound, VANTAGE_STEPS))
            spots += [spot for spot in around if grid.walls.clear_line(target, spot)]
    return replace(_nearest(routes, text, spots), look_round=True)


def _nearest(routes: RouteFinder, text: str, places: list[Point]) -> Goal:
    """Return the goal of walking to the nearest of the places."""
    by_cell = {cell_of(at): at for at in places}
    path = routes.path_to_nearest(by_cell)
    return Goal(text, path, by_cell[path[-1]] if path else None)


def _pickups_of(world: World, kind: str) -> list[Point]:
    return [pickup.at for pickup in world.pickups if pickup.type == kind]


def _useful_switches(world: World, routes: RouteFinder, *, pressed: bool) -> list[Point]:
    """Return the switches, on or off, that would lower a wall which the player can walk up to."""
    grid = world.grid
    useful = []
    for switch in world.level.switches:
        if (switch.at in grid.pressed) != pressed:
            continue
        walls = [cell for cell in switch.toggles if not grid.is_floor(cell)]
        beside_walls = [(x + dx, y + dy) for x, y in walls for dx, dy in SIDES]
        if routes.path_to_nearest(beside_walls):
            useful.append(centre_of(switch.at))
    return useful
