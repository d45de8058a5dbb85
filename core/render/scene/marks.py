"""Level shapes on or just over the floor: where an attack will land, and the debugger's routes."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec import Struct

from core.ai.signs import threats_of
from core.enemy import Enemy
from core.geometry import Point
from core.render.image import colours
from core.render.image.pixels import Image, Mask
from core.render.scene.camera import Camera
from core.render.scene.hits import Hits
from core.script.arrivals import ARRIVAL_TICKS
from core.space.threats import Arrival, Beam, Threat
from core.world import World

MOST_MARKS, MOST_BLASTS = 16, 4
# The nearest floor is out of view, so an attack on someone standing there is marked higher up too.
UNSEEN_FLOOR, WAIST_HEIGHT = 1.7, 0.45


class Disc(Struct, frozen=True):
    """An outline that fills from the centre as the attack nears."""

    at: Point
    radius: float
    colour: int
    filled: float = 0.0
    facing: float = 0.0
    half_arc: float = math.pi
    height: float = 0.0

    @property
    def reach(self) -> float:
        return self.radius

    def cover(self, x: Image, y: Image, pixel: Image) -> tuple[Mask, Mask]:
        """Its edge and its fill, given floor positions relative to `at`."""
        distance = np.sqrt(x * x + y * y)
        inside = distance <= self.radius
        if self.half_arc < math.pi:
            forward = x * math.cos(self.facing) + y * math.sin(self.facing)
            inside &= forward >= distance * math.cos(self.half_arc)
        edge = inside & (distance > self.radius - np.maximum(pixel, 0.08))
        return edge, inside & (distance <= self.radius * self.filled)


class Line(Struct, frozen=True):
    at: Point
    end: Point
    colour: int
    height: float = 0.0
    width: float = 0.04  # either side, at the least

    @property
    def reach(self) -> float:
        return math.dist(self.at, self.end)

    def cover(self, x: Image, y: Image, pixel: Image) -> tuple[Mask, Mask]:
        dx, dy = self.end[0] - self.at[0], self.end[1] - self.at[1]
        share = np.clip((x * dx + y * dy) / max(1e-6, dx * dx + dy * dy), 0, 1)
        edge = (x - share * dx) ** 2 + (y - share * dy) ** 2 < np.clip(
            pixel / 2, self.width, 0.2
        ) ** 2
        return edge, edge


Mark = Disc | Line


def attack_marks(world: World) -> list[Mark]:
    marks: list[Mark] = [
        Disc(effect.at, 0.3 * (world.tick - effect.born), colours.WHITE)
        for effect in world.effects
        if effect.kind == "quake" and world.tick - effect.born <= 16
    ]
    warning = [enemy for enemy in world.enemies if enemy.alive and enemy.warning]
    for enemy in sorted(warning, key=world.distance_to_player):
        marks += (mark for threat in threats_of(world, enemy) for mark in _marks_of(threat))
    marks += [
        Disc(one.at, 0.6, colours.VIOLET, 1 - (one.due - world.tick) / ARRIVAL_TICKS)
        for one in world.incoming
        if one.at
    ]
    blasts = sorted(
        (b for b in world.bolts if b.blast), key=lambda b: math.dist(b.at, world.player.at)
    )
    marks += [Disc(bolt.at, bolt.blast, colours.AMBER) for bolt in blasts[:MOST_BLASTS]]
    return marks[:MOST_MARKS]


def _marks_of(zone: Threat) -> Iterator[Mark]:
    if isinstance(zone, Arrival):
        yield Disc(zone.at, zone.radius, colours.VIOLET, zone.due)
        return
    colour = colours.RED if zone.hitting else colours.AMBER
    if isinstance(zone, Beam):
        yield Line(zone.at, zone.end, colour, width=0.12 if zone.hitting else 0.04)
        return
    if zone.half_arc < math.pi:
        yield Disc(zone.at, zone.radius, colour, zone.due, zone.facing, zone.half_arc, WAIST_HEIGHT)
        return
    yield Disc(zone.at, zone.radius, colour, zone.due)
    if zone.radius <= UNSEEN_FLOOR:
        yield Disc(zone.at, zone.radius, colour, height=WAIST_HEIGHT)


def intent_marks(enemy: Enemy) -> list[Mark]:
    """Its route and last known position."""
    points = [enemy.at, *enemy.journey.route[:8]]
    marks: list[Mark] = [Line(start, end, colours.CYAN) for start, end in pairwise(points)]
    marks.append(Disc(enemy.at, enemy.radius + 0.1, colours.CYAN))
    if enemy.lkp is not None:
        marks.append(Disc(enemy.lkp, 0.3, colours.VIOLET, filled=1.0))
    return marks


def project_marks(
    marks: list[Mark], camera: Camera, hits: Hits, rows: Image
) -> Iterator[tuple[int, tuple[slice, slice], Mask, Mask]]:
    """For each mark in view: its colour, its part of `rows` by columns, and its edge and fill."""
    if not marks:
        return
    floor_depths = np.where(rows > camera.horizon, camera.ground_depths(rows), np.inf)
    spread = camera.spread()
    for mark in (mark for mark in marks if mark.height < camera.eye):
        drop, reach = camera.eye - mark.height, mark.reach + 0.3
        depths = (floor_depths * (drop / camera.eye)).astype(np.float32)
        ahead, right = camera.locate(mark.at)
        near = np.flatnonzero(np.abs(depths - ahead) <= reach)
        crossed = np.flatnonzero(np.abs(spread * ahead - right) <= reach * np.hypot(1, spread))
        if not (near.size and crossed.size):
            continue
        span, columns = slice(near[0], near[-1] + 1), slice(crossed[0], crossed[-1] + 1)
        depth = depths[span, None]
        x = depth * hits.dx[columns] + (camera.at[0] - mark.at[0])
        y = depth * hits.dy[columns] + (camera.at[1] - mark.at[1])
        row_length = depth * depth * (camera.height / len(rows) / camera.focal_down / drop)
        edge, fill = mark.cover(x, y, np.minimum(row_length, 0.6))
        floor = depth < hits.depth[columns]
        yield mark.colour, (span, columns), edge & floor, fill & floor
