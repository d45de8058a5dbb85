"""Works out what the player should do next and which way it lies, for the compass and the bot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.ai.tasks.shield import shielder_of
from core.ballistics.sight import SIGHT_RANGE
from core.bot.footwork import Move, is_straight_walk, level_stretch, next_move
from core.bot.routes import Care, Path, RouteFinder, first_leg
from core.enemy import Enemy
from core.geometry import SIDES, Cell, Point, cell_of, cells_under, centre_of, toward
from core.level import PROP_RADIUS
from core.play.goals import exit_obstacle
from core.play.walkways import VANTAGE_STEPS, Walkways, can_shoot_from
from core.player import PLAYER_RADIUS
from core.script.triggers import is_live
from core.space import tiles
from core.space.grid import flood
from core.trigger import Cause, Trigger
from core.world import World

MAX_TEXT = 26  # The compass has room for this many characters.
VIA_CELLS = 6  # The compass points at most this many cells along the way.
MAX_VANTAGE_TARGETS = 3  # A place to shoot from is sought for this many enemies out of reach.
MAX_TARGETS_ON_HEIGHTS = 12  # Heights hide more of them, so there it is sought for this many.
FAR_VANTAGE_STEPS = 14  # Where no near place will do, one is sought this many steps from them.
LONGEST_SHOT = SIGHT_RANGE - 1  # It must still be within this many cells, in a straight line.
LEANS = (0.0, 0.24, 0.48)  # It may lie this far from the middle of its cell, toward the enemy.
EXPLORE = "Explore"
_KILLING_EXITS = ("clear", "boss")


@dataclass(frozen=True)
class Objective:
    """What the compass shows."""

    text: str
    at: Point | None = None
    via: Point | None = None  # This point lies a few cells along the way there.
    steps: int = 0  # The whole way is this many cells long.
    is_waypoint: bool = False  # `at` is only a place on the way to what the text names.
    beyond: Point | None = None  # For a waypoint, what the text names is here, if that is known.


@dataclass(frozen=True)
class Goal:
    """Something to do, and the way there. It cannot be done if the path is empty."""

    text: str
    path: Path = ()  # It starts in the player's cell, and ends in the wall for an exit or a switch.
    at: Point | None = None
    shoot: Point | None = None  # A keg stands in the way here.
    look_round: bool = False  # The player should turn to find a target on getting there.
    is_waypoint: bool = False  # Walking there sets off a trigger, which may open the way.
    beyond: Point | None = None  # The key that a waypoint is named after lies here.


def objective(world: World) -> Objective:
    """Return what the compass shows for the level's next goal."""
    routes = RouteFinder(world)
    return pointing_to(world, next_goal(world, routes), routes.walkways)


def objective_at(world: World, text: str, place: Point) -> Objective:
    """Return what the compass shows for the way to a given place."""
    routes = RouteFinder(world, care=Care.EXIT)
    return pointing_to(world, _nearest(routes, text, [place]), routes.walkways)


def pointing_to(world: World, goal: Goal, walkways: Walkways | None) -> Objective:
    """Return a goal with the furthest point of its way that is in a straight line."""
    if goal.is_waypoint:
        goal = _named_for_the_player(world, goal)
    if goal.at is None:
        return Objective(goal.text)
    leg = first_leg(goal.path)
    via = centre_of(leg[min(1, len(leg) - 1)])
    end = goal.at if leg == goal.path else centre_of(leg[-1])
    points = [*map(centre_of, leg[1:-1]), end]
    at = world.player.at
    text = goal.text
    if walkways:
        # The arrow leads as far as the next drop or lift, and never straight across one.
        stretch = len(level_stretch(walkways, leg))
        points = [one for one in points[:stretch] if is_straight_walk(world, walkways, at, one)]
        move = next_move(world, world.player, walkways, leg) if stretch == 1 else None
        text = _advice_for(move) or text
    for point in points[:VIA_CELLS]:
        if world.grid.hazards.clear_line(at, point):
            via = point
    is_waypoint = goal.is_waypoint or goal.look_round
    return Objective(text, goal.at, via, len(goal.path) - 1, is_waypoint, goal.beyond)


def _named_for_the_player(world: World, waypoint: Goal) -> Goal:
    """Return the locked door on the way to a waypoint, or else say what the waypoint is for."""
    grid = world.grid
    for steps, cell in enumerate(waypoint.path):
        colour = tiles.LOCKS.get(grid.tile(cell))
        if colour and grid.walls.solid(*cell) and not grid.is_sliding(cell):
            return Goal(f"Open the {colour} door", waypoint.path[: steps + 1], centre_of(cell))
    if waypoint.text != EXPLORE:
        return waypoint
    if exit_obstacle(world) is None:
        return replace(waypoint, text="Find a way to the exit")
    if world.level.exit == "boss":
        has_come = any(enemy.boss and enemy.alive for enemy in world.enemies)
        return replace(waypoint, text="Find a way to the boss" if has_come else "Find the boss")
    return waypoint


def _advice_for(move: Move | None) -> str | None:
    """Return what the compass says while the way waits on a lift, or None."""
    if move is None or move.lift is None:
        return None
    return "Call the lift with use" if move.calls else "Wait for the lift"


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
    text = obstacle if len(obstacle) <= MAX_TEXT else "Kill the boss"
    return text, [enemy.at for enemy in _awaited_enemies(world)]


def _awaited_enemies(world: World) -> list[Enemy]:
    """Return the living enemies that keep the exit sealed, or else whoever shields them."""
    awaited = [enemy for enemy in world.enemies if enemy.alive and exit_awaits(world, enemy)]
    return _shielders_first(world, awaited)


def _shielders_first(world: World, targets: list[Enemy]) -> list[Enemy]:
    """Return the targets, with each that is shielded replaced by its shielder."""
    return [shielder_of(world, target) or target for target in targets]


def exit_awaits(world: World, enemy: Enemy) -> bool:
    """Return whether an enemy is one of those whose death the level is about."""
    return enemy.boss or (world.level.exit == "clear" and not enemy.makeup.inert)


def _candidates(
    world: World, routes: RouteFinder, text: str, places: list[Point]
) -> Iterator[Goal]:
    """Yield goals, the best first. What has a way back comes first, and undoing comes last."""
    yield from _ways_past_anything(world, routes, text, places)
    if world.ground.has_heights:
        routes = RouteFinder(world, care=Care.EXIT)
        yield from _ways_past_anything(world, routes, text, places)
    yield _nearest(routes, "Press the switch again", _useful_switches(world, routes, pressed=True))
    for trigger in world.level.triggers:
        if trigger.repeat and _would_move_a_floor(world, trigger):
            yield _goal_for_cause(world, routes, trigger.when)


def _ways_past_anything(
    world: World, routes: RouteFinder, text: str, places: list[Point]
) -> Iterator[Goal]:
    """Yield the ways forward: those in the open, and then those behind kegs and secret walls."""
    yield from _ways_forward(world, routes, text, places)
    if world.kegs:
        yield from _kegs_in_the_way(world, routes.care, text, places)
    yield from _secrets_in_the_way(world, routes.care, text, places)


def _kegs_in_the_way(world: World, care: Care, text: str, places: list[Point]) -> Iterator[Goal]:
    solid = [keg for keg in world.kegs if not keg.is_own]
    keg_at = {cell: keg.at for keg in solid for cell in cells_under(keg.at, PROP_RADIUS)}
    for goal in _ways_forward(world, RouteFinder(world, kegs=True, care=care), text, places):
        for steps, cell in enumerate(goal.path[1:], 1):
            if cell in keg_at:
                keg = keg_at[cell]
                yield Goal("Shoot the keg, from afar", goal.path[:steps], keg, shoot=keg)
                break


def _secrets_in_the_way(world: World, care: Care, text: str, places: list[Point]) -> Iterator[Goal]:
    def is_shut_secret(cell: Cell) -> bool:
        return world.grid.tile(cell) == tiles.SECRET and world.grid.walls.solid(*cell)

    for goal in _ways_forward(world, RouteFinder(world, secrets=True, care=care), text, places):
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
    # A walk that sets off a trigger is named after the key that it leads toward, if there is one.
    needs_key = world.level.exit in tiles.LOCKS.values() and exit_obstacle(world)
    purposes = [(text, places)] if needs_key else []
    for lock, colour in tiles.LOCKS.items():
        if colour not in world.player.keys and any(lock in row for row in world.grid.rows):
            purposes.append((f"Find the {colour} key", _pickups_of(world, f"{colour}_key")))
            yield _nearest(routes, *purposes[-1])
    yield _nearest(routes, "Press the switch", _useful_switches(world, routes, pressed=False))
    causes = [_goal_for_cause(world, routes, trigger.when) for trigger in _helpful_triggers(world)]
    for goal in sorted(causes, key=lambda goal: len(goal.path)):
        if goal.is_waypoint and purposes:
            purpose, keys = purposes[0]
            yield replace(goal, text=purpose, beyond=keys[0] if keys else None)
        else:
            yield goal
    if exit_obstacle(world) and world.level.exit in _KILLING_EXITS:
        yield _vantage_point(world, routes, text, _awaited_enemies(world))


def _would_move_a_floor(world: World, trigger: Trigger) -> bool:
    return any(
        move.area in platform.areas and state.target != move.to
        for move in trigger.change().moves
        for platform, state in zip(world.ground.platforms, world.platforms, strict=True)
    )


def _would_help(world: World, trigger: Trigger, *, is_new: bool) -> bool:
    """Return whether a trigger would open a way, bring new enemies in, or move the player.

    Moving a floor counts only the first time, or two triggers could undo each other for ever.
    """
    if is_new and _would_move_a_floor(world, trigger):
        return True
    grid = world.grid
    change = trigger.change()
    if any(grid.player_walls.solid(*cell) and not grid.is_sliding(cell) for cell in change.opens):
        return True
    yet_to_come = (enemy for enemy in world.enemies if enemy.waiting and enemy.unborn)
    if change.spawns and any(world.tag_of(enemy) in change.spawns for enemy in yet_to_come):
        return True
    # Routes already lead through teleporters, so those need no goal of their own.
    return change.destination is not None and not trigger.when.enter


def tags_in_the_way(world: World) -> set[str]:
    """Return the tags whose defeat would set off a trigger that helps the player on."""
    return {trigger.when.tag for trigger in _helpful_triggers(world) if trigger.when.tag}


def _helpful_triggers(world: World) -> Iterator[Trigger]:
    for number, trigger in enumerate(world.level.triggers):
        if is_live(world, number) and _would_help(world, trigger, is_new=number not in world.fired):
            yield trigger


def _goal_for_cause(world: World, routes: RouteFinder, cause: Cause) -> Goal:
    """Return what the player can do to bring a cause about. Nothing can be done about a time."""
    if cause.enter:
        places = list(map(centre_of, world.level.cells_in(cause.enter)))
        return replace(_nearest(routes, EXPLORE, places), is_waypoint=True)
    if cause.switch:
        return _nearest(routes, "Press the switch", [centre_of(cause.switch)])
    if cause.pickup:
        text = f"Take the {cause.pickup.replace('_', ' ')}"
        return _nearest(routes, text, _pickups_of(world, cause.pickup))
    if tag := cause.tag:
        targets = [one for one in world.enemies if one.alive and world.tag_of(one) == tag]
        return way_to_fight(world, routes, "Fight to open the way", targets)
    return Goal("")


def way_to_fight(world: World, routes: RouteFinder, text: str, targets: list[Enemy]) -> Goal:
    """Return the way to the nearest of some enemies, or else to a place to shoot one from."""
    targets = _shielders_first(world, targets)
    goal = _nearest(routes, text, [one.at for one in targets])
    return goal if goal.path else _vantage_point(world, routes, text, targets)


def _vantage_point(world: World, routes: RouteFinder, text: str, targets: list[Enemy]) -> Goal:
    """Return the nearest place from which to shoot at what is caged, or beyond a pit or a ledge."""
    grid = world.grid
    spots: list[Point] = []
    if not (grid.is_plain and world.ground.is_flat):
        nearest = sorted(targets, key=lambda enemy: math.dist(enemy.at, world.player.at))
        most = MAX_TARGETS_ON_HEIGHTS if world.ground.has_heights else MAX_VANTAGE_TARGETS
        for target in nearest[:most]:
            around = map(centre_of, flood(cell_of(target.at), grid.carries_sound, VANTAGE_STEPS))
            spots += [spot for spot in around if _has_a_shot(world, spot, target)]
    goal = _nearest(routes, text, spots)
    if world.ground.has_heights and not goal.path:
        goal = _nearest(routes, text, _awkward_spots(world, routes, nearest[:MAX_VANTAGE_TARGETS]))
    return replace(goal, look_round=True)


def _awkward_spots(world: World, routes: RouteFinder, targets: list[Enemy]) -> list[Point]:
    """Return places to shoot from that are further off, or at a brink or right up to a window."""
    grid = world.grid
    spots = []
    for target in targets:
        around = flood(cell_of(target.at), grid.carries_sound, FAR_VANTAGE_STEPS)
        for middle in map(centre_of, routes.in_reach(around)):
            # Of a cell's spots the last is used, since it has the clearest view.
            for spot in (toward(middle, target.at, lean) for lean in LEANS):
                if (
                    math.dist(spot, target.at) <= LONGEST_SHOT
                    and grid.player_walls.fits(spot, PLAYER_RADIUS)
                    and _has_a_shot(world, spot, target)
                ):
                    spots.append(spot)
    return spots


def _has_a_shot(world: World, spot: Point, target: Enemy) -> bool:
    """Return whether a player who came to stand at a spot could shoot an enemy from there."""
    ground = world.ground
    if ground.is_flat:
        return world.grid.walls.clear_line(target.at, spot)
    z = ground.floor_at(spot)
    number = ground.platform_at.get(cell_of(spot))
    if number is not None and ground.platforms[number].lift is not None:
        _, z = ground.platforms[number].stops
    return can_shoot_from(ground, spot, z, target.at, target.z)


def _nearest(routes: RouteFinder, text: str, places: list[Point]) -> Goal:
    """Return the goal of walking to the nearest of the places."""
    by_cell = {cell_of(at): at for at in places}
    path = routes.path_to_nearest(by_cell) or routes.path_over_ledge(places)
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
        if routes.can_reach(beside_walls):
            useful.append(centre_of(switch.at))
    return useful
