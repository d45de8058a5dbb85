"""Finds the places that are about to hurt the bot, and the step that best avoids them."""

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
from core.space.ground import CLIMB, is_within_reach
from core.space.threats import Beam, Zone
from core.world import Bolt, World

MARGIN = 0.45  # The bot keeps this many cells beyond a hazard's true reach.
ARRIVAL_REACH = 1.0  # The mark of an enemy that is about to arrive reaches this many cells.
BEAM_DISCS = (-1.6, -0.8, 0.0, 0.8, 1.6)  # A beam is a row of discs, at these offsets in cells.
FORESIGHT = (0.25, 0.5, 0.9)  # A step is judged at these moments, in seconds from now.
STEP_SECONDS = 0.5  # A step is taken to last this long.

# A step costs 1 for each unit by which it differs from the preferred step. These add to that.
DANGER_COST = 6.0  # Each cell of depth into a hazard costs this.
SWERVE_COST = 0.25  # Each unit of change from the step under way costs this, to stop dithering.
WADING_DEPTH = 0.25  # Standing in liquid counts as this many cells of depth into a hazard.

STILL = (0.0, 0.0)
_STEPS = tuple(ahead(STILL, math.tau * eighth / 8, 1.0) for eighth in range(8))


@dataclass(frozen=True, slots=True)
class Hazard:
    """A disc to keep out of, which moves in a straight line."""

    at: Point
    velocity: Point
    radius: float

    def after(self, seconds: float) -> Point:
        """Return where its centre will be after this long."""
        return self.at[0] + self.velocity[0] * seconds, self.at[1] + self.velocity[1] * seconds


def bolt_hazard(bolt: Bolt) -> Hazard:
    """Return the hazard of a bolt. One that homes is given a wider berth."""
    margin = 2 * MARGIN if bolt.homing else MARGIN
    reach = max(BOLT_HIT_RADIUS, bolt.blast) + margin
    return Hazard(bolt.at, ahead(STILL, bolt.angle, bolt.speed), reach)


def level_hazards(world: World) -> Iterator[Hazard]:
    """Yield the hazards of lit kegs, and of the marks of enemies that are about to arrive."""
    is_blastproof = world.perks and world.perks.blastproof
    for keg in world.kegs:
        if keg.bursts_at is not None and not is_blastproof:
            yield Hazard(keg.at, STILL, KEG_REACH + MARGIN)
    for arrival in world.incoming:
        if arrival.at:
            yield Hazard(arrival.at, STILL, ARRIVAL_REACH + MARGIN)


def enemy_hazards(world: World, enemy: Enemy, velocity: Point) -> Iterator[Hazard]:
    """Yield the hazards of an enemy's body, and of the attacks that it is warning of."""
    threats = threats_of(world, enemy)
    zones = [threat for threat in threats if isinstance(threat, Zone)]
    if enemy.buried:
        for zone in zones:
            yield Hazard(zone.at, STILL, zone.radius + 2 * MARGIN)
        return
    reaches = []
    for zone in zones:
        if zone.at == enemy.at:
            reaches.append(zone.radius)
        else:
            yield Hazard(zone.at, STILL, zone.radius + MARGIN)
    if is_within_reach(enemy.z, world.player.z):
        reaches.append(body_reach(enemy))
    if reaches:
        yield Hazard(enemy.at, velocity, max(reaches) + MARGIN)
    for threat in threats:
        if isinstance(threat, Beam):
            yield from _beam_hazards(world, threat)


def body_reach(enemy: Enemy) -> float:
    """Return how near to an enemy it is dangerous to stand, even before an attack begins."""
    reaches = [part.reach(enemy) for part in enemy.makeup.parts]
    return max([enemy.radius + CONTACT_GAP, *reaches])


def _beam_hazards(world: World, beam: Beam) -> Iterator[Hazard]:
    """Yield a row of discs near the player, so that a step along the beam is no escape."""
    nearest = nearest_on_segment(world.player.at, beam.at, beam.end)
    for along in BEAM_DISCS:
        at = ahead(nearest, bearing(beam.at, beam.end), along)
        yield Hazard(at, STILL, beam.radius + 2 * MARGIN)


def safest_step(
    world: World, hazards: Sequence[Hazard], age: float, preferred: Point, current: Point
) -> Point:
    """Return the preferred step, unless standing still or one of eight others is enough safer.

    `age` is how many seconds ago the hazards were seen, and `current` is the step under way.
    """
    near = [hazard for hazard in hazards if _comes_near(world.player.at, hazard, age)]
    if not near or not _danger(world, near, age, preferred):
        return preferred

    def cost(step: Point) -> float:
        straying = math.dist(step, preferred) + SWERVE_COST * math.dist(step, current)
        return DANGER_COST * _danger(world, near, age, step) + straying

    return min((preferred, STILL, *_STEPS), key=cost)


def _comes_near(at: Point, hazard: Hazard, age: float) -> bool:
    """Return whether a hazard will soon pass within one step of a point."""
    gap = distance_to_segment(at, hazard.after(age), hazard.after(age + FORESIGHT[-1]))
    return gap < hazard.radius + STRAFE_SPEED * STEP_SECONDS


def _can_dodge(world: World, start: Point, end: Point) -> bool:
    """Return whether a straight step meets no wall, and no ledge, whether up or down."""
    if not world.grid.player_walls.can_slide(start, end, PLAYER_RADIUS):
        return False
    return world.ground.is_flat or world.ground.can_walk(start, end, PLAYER_RADIUS, CLIMB)


def _danger(world: World, hazards: Sequence[Hazard], age: float, step: Point) -> float:
    """Return how deep into hazards a step leads, summed over the moments at which it is judged."""
    start = at = world.player.at
    total = 0.0
    before = 0.0
    for moment in FORESIGHT:
        length = STRAFE_SPEED * min(moment, STEP_SECONDS)
        to = (start[0] + step[0] * length, start[1] + step[1] * length)
        if _can_dodge(world, at, to):
            at = to
        if world.grid.tile(cell_of(at)) == tiles.LIQUID:
            total += WADING_DEPTH
        for hazard in hazards:
            gap = distance_to_segment(at, hazard.after(age + before), hazard.after(age + moment))
            total += max(0.0, hazard.radius - gap)
        before = moment
    return total
