"""Finds the place in the campaign whose view takes longest to draw."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from app.runtime.environment import Environment
from core.geometry import Point, centre_of
from core.play.reach import reachable_cells
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from core.simulation import new_world
from core.space import tiles
from core.world import World
from levels.campaign import LAST_LEVEL, campaign_level

PICTURE = Raster.of(172, 49)  # This is the picture's part of a 200x50 window.
SPACING = 5  # A place is tried in every fifth row and column.
DIRECTIONS = 4  # The benchmark turns on the spot, so a place costs the mean of this many views.
FINALISTS = 30  # One timing is noisy, so this many of the slowest places are timed again.
FINAL_ROUNDS = 5


class Place(NamedTuple):
    level: int
    at: Point


def busiest_place() -> Place:
    renderer = Environment({"graphics": "sprites"}).renderer
    worlds = {number: new_world(campaign_level(number)) for number in range(1, LAST_LEVEL + 1)}

    def cost(place: Place) -> float:
        return _seconds_to_look_round(renderer, worlds[place.level], place.at)

    places = [Place(number, at) for number, world in worlds.items() for at in _spots(world)]
    finalists = sorted(places, key=cost)[-FINALISTS:]
    return max(finalists, key=lambda place: min(cost(place) for _ in range(FINAL_ROUNDS)))


def _spots(world: World) -> Iterator[Point]:
    for x, y in sorted(reachable_cells(world.level, secrets=False)):
        is_free = world.grid.tile((x, y)) == tiles.FLOOR and not world.grid.barriers.solid(x, y)
        if is_free and x % SPACING == y % SPACING == 0:
            yield centre_of((x, y))


def _seconds_to_look_round(renderer: Renderer, world: World, at: Point) -> float:
    player = world.player
    player.at = at
    player.z = world.ground.floor_at(at)
    began = time.process_time()
    for direction in range(DIRECTIONS):
        player.angle = math.tau * direction / DIRECTIONS
        renderer.view(world, PICTURE)
    return time.process_time() - began
