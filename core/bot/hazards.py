"""Places that are about to hurt, and the step that best avoids them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.ai.signs import threats_of
from core.ballistics.bolts import BOLT_HIT_RADIUS
from core.combat.environment import KEG_REACH
from core.enemy import CONTACT_GAP, Enemy
from core.geometry import Point, ahead, bearing, cell_of, distance_to_segment, nearest_on_segment
from core.play.movement import STRAFE_SPEED
from core.player import PLAYER_RADIUS
from core.space import tiles
from core.space.threats import Beam, Zone
from core.world import Bolt, World

MARGIN = 0.45  # kept beyond a hazard's true reach
FORESIGHT = (0.25, 0.5, 0.9)  # the moments at which a step is judged, in seconds
STEP_SECONDS = 0.5  # a step is taken to last this long
DANGER_COST = 6.0  # of one unit's depth into a hazard, against 1 for standing still
WADING_COST = 0.25  # as so many units into a hazard
KEEP_COURSE = 0.25  # favours the step already under way, so it does not dither
HEADINGS = tuple(math.tau * turn / 8 for turn in range(8))
STILL = (0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Hazard:
    at: Point
    velocity: Point
    radius: float

    def after(self, seconds: float) -> Point:
        return self.at[0] + self.velocity[0] * seconds, self.at[1] + self.velocity[1] * seconds


def bolt_hazard(bolt: Bolt) -> Hazard:
    reach = max(BOLT_HIT_RADIUS, bolt.blast) + MARGIN * (2 if bolt.homing else 1)
    return Hazard(bolt.at, ahead(STILL, bolt.angle, bolt.speed), reach)


def level_hazards(world: World) -> Iterator[Hazard]:
    """Kegs that are lit, and the marks of enemies about to arrive."""
    lit = (keg for keg in world.kegs if keg.bursts_at is not None)
    yield from (Hazard(keg.at, STILL, KEG_REACH + MARGIN) for keg in lit)
    yield from (Hazard(one.at, STILL, 1 + MARGIN) for one in world.incoming if one.at)


def enemy_hazards(world: World, enemy: Enemy, velocity: Point) -> Iterator[Hazard]:
    threats = threats_of(world, enemy)
    zones = [threat for threat in threats if isinstance(threat, Zone)]
    if enemy.buried:
        yield from (Hazard(zone.at, STILL, zone.radius + 2 * MARGIN) for zone in zones)
        return
    reaches = [part.reach(enemy) for part in enemy.makeup.parts] + [zone.radius for zone in zones]
    yield Hazard(enemy.at, velocity, max([enemy.radius + CONTACT_GAP, *reaches]) + MARGIN)
    for beam in (threat for threat in threats if isinstance(threat, Beam)):
        # A row of discs, so that a step along the beam is no escape.
        nearest = nearest_on_segment(world.player.at, beam.at, beam.end)
        for along in (-1.6, -0.8, 0.0, 0.8, 1.6):
            at = ahead(nearest, bearing(beam.at, beam.end), along)
            yield Hazard(at, STILL, beam.radius + 2 * MARGIN)


def safest_step(
    world: World, hazards: Sequence[Hazard], age: float, wish: Point, current: Point
) -> Point:
    """A unit vector or STILL: the wish, unless another step is enough safer.

    `age` is how many seconds ago the hazards were seen.
    """
    at, stride = world.player.at, STRAFE_SPEED * STEP_SECONDS
    near = [
        hazard
        for hazard in hazards
        if distance_to_segment(at, hazard.after(age), hazard.after(age + FORESIGHT[-1]))
        < hazard.radius + stride
    ]
    if not near or not _danger(world, near, age, wish):
        return wish

    def cost(step: Point) -> float:
        straying = math.dist(step, wish) + KEEP_COURSE * math.dist(step, current)
        return DANGER_COST * _danger(world, near, age, step) + straying

    return min((wish, STILL, *(ahead(STILL, heading, 1.0) for heading in HEADINGS)), key=cost)


def _danger(world: World, hazards: Sequence[Hazard], age: float, step: Point) -> float:
    start = at = world.player.at
    total, before = 0.0, 0.0
    for moment in FORESIGHT:
        length = STRAFE_SPEED * min(moment, STEP_SECONDS)
        to = start[0] + step[0] * length, start[1] + step[1] * length
        if world.grid.player_walls.can_slide(at, to, PLAYER_RADIUS):
            at = to
        total += WADING_COST * (world.grid.tile(cell_of(at)) == tiles.LIQUID)
        for hazard in hazards:
            gap = distance_to_segment(at, hazard.after(age + before), hazard.after(age + moment))
            total += max(0.0, hazard.radius - gap)
        before = moment
    return total
