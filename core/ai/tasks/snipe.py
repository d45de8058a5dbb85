"""These tasks fire a shot that arrives at once, along a beam that they show first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    face_foe,
    just_wounded,
    no_shot,
    start_cooldown,
)
from core.ballistics.beams import aim_slope, beam_end, beam_height, beam_reaches
from core.ballistics.sight import hurtable
from core.base.bounds import Real
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import Point, distance_to_segment, toward
from core.space.threats import Beam, Threat
from core.world import BOLT_HEIGHT, Body, World

# The aim is fixed this long before the shot, which is time to walk out of the beam.
FIXED_SECONDS = 0.4
BEAM_RADIUS = 0.35  # The shot hits a body whose centre is within this many cells of the beam.
# The beam runs this many cells past its range, so that a step back from the very edge is no escape.
OVERSHOOT = 1.0


@dataclass(slots=True)
class Aim:
    """This is what `Snipe` remembers of one enemy: how much its beam rises for each cell."""

    slope: Real = 0.0


def _beam_end(world: World, enemy: Enemy) -> Point:
    """Return where the beam ends: just short of a surface, or a little past its range."""
    return beam_end(world, enemy, enemy.recall(Aim).slope, enemy.type.range + OVERSHOOT)


class Snipe(Task):
    name = "snipe"
    summary = f"shows a beam, fixes its aim {FIXED_SECONDS:g} s before the end, then hits along it"
    attacks = True
    needs_target = True
    remembers = Aim

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.phase == "aim fixed":
            return None
        return no_shot(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        if not enemy.phase:
            enemy.phase = "aiming"
            enemy.start("windup", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "taking aim")
        if enemy.phase == "aiming":
            face_foe(world, enemy)
            enemy.recall(Aim).slope = aim_slope(enemy, world.foe_of(enemy))
            self._steady(world, enemy)
        elif "windup" not in enemy.timers:
            self._fire(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        stand_down(world, enemy, "shot called off")

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        if enemy.running is self and enemy.phase:
            yield Beam(enemy.at, _beam_end(world, enemy), BEAM_RADIUS, enemy.phase == "aim fixed")

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if enemy.running is self and enemy.phase:
            posture.caption = "aims"

    def manner(self, kind: EnemyType) -> Manner:
        return "snipes"

    def _steady(self, world: World, enemy: Enemy) -> None:
        """Fix the aim, if it is time to."""
        if enemy.seconds_left("windup") <= FIXED_SECONDS + 1e-9:
            enemy.phase = "aim fixed"

    def _fire(self, world: World, enemy: Enemy) -> None:
        """Hit the nearest body in the beam, and leave a puff on each cell of the way there."""
        start = enemy.at
        end = _beam_end(world, enemy)
        slope = enemy.recall(Aim).slope
        enemy.phase = ""
        enemy.struck_at = world.tick
        start_cooldown(world, enemy)
        stand_down(world, enemy, "shot fired")
        world.emit({"kind": "snipe", "enemy": enemy.id})
        bodies: list[Body] = [world.player, *hurtable(world, enemy, start, end, 0.1, stray=True)]
        muzzle = toward(start, end, BEAM_RADIUS)  # Measuring from here spares those behind it.
        in_line = [
            body
            for body in bodies
            if distance_to_segment(body.at, muzzle, end) <= BEAM_RADIUS
            and beam_reaches(world, enemy, slope, body)
        ]
        if in_line:
            victim = min(in_line, key=lambda body: math.dist(start, body.at))
            world.strike(enemy, "snipe", victim)
            end = victim.at
        for step in range(1, int(math.dist(start, end)) + 1):
            at = toward(start, end, step)
            height = BOLT_HEIGHT if world.ground.is_flat else beam_height(enemy, slope, at)
            world.show_in_air("puff", at, height)


class AimedShot(Snipe):
    """Its beam never follows the foe, so the whole of its windup is time to step aside."""

    name = "aimed_shot"
    summary = "shows a beam to where you stand, holds it still, and fires unless it is hit first"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return just_wounded(world, enemy) or super().blocked(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase:
            start_cooldown(world, enemy)
        super().stop(world, enemy)

    def _steady(self, world: World, enemy: Enemy) -> None:
        enemy.phase = "aim fixed"
        world.emit({"kind": "aim", "enemy": enemy.id})
