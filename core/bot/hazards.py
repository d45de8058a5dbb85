"""Places that are about to hurt, and the step that best avoids them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.ai.tasks.axe import AXE_REACH
from core.ai.tasks.burrow import RING_RADIUS
from core.ai.traits import TRAMPLE_REACH
from core.ballistics.bolts import BOLT_HIT_RADIUS
from core.enemy import CONTACT_GAP, Enemy
from core.geometry import Point, ahead, distance_to_segment
from core.play.movement import STRAFE_SPEED
from core.player import PLAYER_RADIUS
from core.world import Bolt, World

MARGIN = 0.45  # kept beyond a hazard's true reach
LUNGE_GAP = 2.2  # kept from anything that dashes
FORESIGHT = (0.25, 0.5, 0.9)  # the moments at which a step is judged, in seconds
STEP_SECONDS = 0.5  # a step is taken to last this long
DANGER_COST = 6.0  # of one unit's depth into a hazard, against 1 for standing still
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
    return Hazard(bolt.at, ahead(STILL, bolt.angle, bolt.speed), BOLT_HIT_RADIUS + MARGIN)


def enemy_hazards(enemy: Enemy, velocity: Point) -> Iterator[Hazard]:
    kind = enemy.type
    if enemy.buried:
        if enemy.phase == "ring":
            yield Hazard(enemy.at, STILL, RING_RADIUS + 2 * MARGIN)
        return
    reach = enemy.radius + CONTACT_GAP
    if enemy.phase == "quake" or enemy.fuse_lit:
        reach = kind.range
    elif "trample" in kind.traits:
        reach = TRAMPLE_REACH
    elif "lunge" in kind.tasks:
        reach = LUNGE_GAP
    elif "axe" in kind.tasks:
        reach = AXE_REACH
    elif "attack" in kind.tasks and kind.attack == "melee":
        reach = kind.range
    yield Hazard(enemy.at, velocity, reach + MARGIN)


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
        if world.grid.walls.can_slide(at, to, PLAYER_RADIUS):
            at = to
        for hazard in hazards:
            gap = distance_to_segment(at, hazard.after(age + before), hazard.after(age + moment))
            total += max(0.0, hazard.radius - gap)
        before = moment
    return total
