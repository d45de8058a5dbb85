"""Makes the flat shapes that show where an attack will land, and the AI panel's routes."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from core.ai.signs import threats_of, warning_enemies
from core.enemy import Enemy
from core.geometry import Point
from core.render.image import colours
from core.render.kernels.marks import Shape
from core.script.arrivals import ARRIVAL_TICKS
from core.space.ground import VERTICAL_REACH, Ground
from core.space.threats import Arrival, Beam, Threat
from core.world import World

MOST_MARKS = 16
MOST_BLASTS = 4
MOST_LEGS = 8  # Only this many legs of a route are marked.
# The nearest floor is out of view, so an attack on someone standing there is marked higher up too.
UNSEEN_FLOOR = 1.7
WAIST_HEIGHT = 0.45
RIPPLE_SPEED = 0.3  # A quake's ring grows by this many units each tick.
RIPPLE_TICKS = 16
THIN_LINE = 0.04  # A thin line reaches this many units to either side.
THICK_LINE = 0.12


class Disc(Struct, frozen=True):
    """A disc is an outline that fills from the centre as the attack nears."""

    at: Point
    radius: float
    colour: int
    filled: float = 0.0
    facing: float = 0.0
    half_arc: float = math.pi
    height: float = 0.0  # The mark floats this far above the ground.

    def shape(self, ground: Ground) -> Shape:
        """A ring on the floor goes up and down steps, as far as a blow would reach."""
        floor = ground.floor_at(self.at)
        heights = floor - VERTICAL_REACH, floor + VERTICAL_REACH
        if self.height:
            heights = floor + self.height, floor + self.height
        figures = self.radius, self.filled, self.facing, self.half_arc
        return Shape._make(map(float, (*self.at, 0, 0, *figures, *heights)))


class Line(Struct, frozen=True):
    at: Point
    end: Point
    colour: int
    height: float = 0.0  # The mark floats this far above the ground.
    width: float = THIN_LINE

    def shape(self, ground: Ground) -> Shape:
        """A line lies on every floor between the heights of its ends."""
        ends = ground.floor_at(self.at), ground.floor_at(self.end)
        heights = min(ends) - VERTICAL_REACH, max(ends) + VERTICAL_REACH
        run = self.end[0] - self.at[0], self.end[1] - self.at[1]
        return Shape._make(map(float, (*self.at, *run, self.width, 0, 0, math.pi, *heights)))


Mark = Disc | Line


def attack_marks(world: World) -> list[Mark]:
    """Return the marks that warn the player, most urgent first."""
    marks: list[Mark] = []
    for effect in world.effects:
        age = world.tick - effect.born
        if effect.kind == "quake" and age <= RIPPLE_TICKS:
            marks.append(Disc(effect.at, RIPPLE_SPEED * age, colours.WHITE))
    for enemy in sorted(warning_enemies(world), key=world.distance_to_player):
        for threat in threats_of(world, enemy):
            marks += _marks_of(threat)
    for arrival in world.incoming:
        if arrival.at:
            filled = 1 - (arrival.due - world.tick) / ARRIVAL_TICKS
            marks.append(Disc(arrival.at, 0.6, colours.VIOLET, filled))
    blasts = [bolt for bolt in world.bolts if bolt.blast]
    blasts.sort(key=lambda bolt: math.dist(bolt.at, world.player.at))
    marks += [Disc(bolt.at, bolt.blast, colours.AMBER) for bolt in blasts[:MOST_BLASTS]]
    return marks[:MOST_MARKS]


def _marks_of(zone: Threat) -> Iterator[Mark]:
    if isinstance(zone, Arrival):
        yield Disc(zone.at, zone.radius, colours.VIOLET, zone.due)
        return
    colour = colours.RED if zone.hitting else colours.AMBER
    if isinstance(zone, Beam):
        yield Line(zone.at, zone.end, colour, width=THICK_LINE if zone.hitting else THIN_LINE)
        return
    if zone.half_arc < math.pi:
        yield Disc(zone.at, zone.radius, colour, zone.due, zone.facing, zone.half_arc, WAIST_HEIGHT)
        return
    yield Disc(zone.at, zone.radius, colour, zone.due)
    if zone.radius <= UNSEEN_FLOOR:
        yield Disc(zone.at, zone.radius, colour, height=WAIST_HEIGHT)


def intent_marks(enemy: Enemy) -> list[Mark]:
    """Return the marks of an enemy's route, and of where it last knew its foe to be."""
    points = [enemy.at, *enemy.journey.route[:MOST_LEGS]]
    marks: list[Mark] = [Line(start, end, colours.CYAN) for start, end in pairwise(points)]
    marks.append(Disc(enemy.at, enemy.radius + 0.1, colours.CYAN))
    if enemy.lkp is not None:
        marks.append(Disc(enemy.lkp, 0.3, colours.VIOLET, filled=1.0))
    return marks
