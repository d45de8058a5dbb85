"""Decides twenty times a second, and steers toward the decision on every tick."""

import math

from core.ballistics.aim import HIT_WIDTH, keg_in_line
from core.ballistics.kegs import keg_on
from core.ballistics.sight import within
from core.base.clock import TICK, ticks
from core.base.rng import Rng
from core.bot.hazards import STILL, safest_step
from core.bot.perception import Perception, Sighting, View
from core.bot.skill import PERFECT, Skill
from core.bot.targeting import (
    choose_target,
    choose_weapon,
    is_too_near,
    resting_weapon,
    wants_reload,
)
from core.bot.travel import Traveller
from core.catalog.weapons import WEAPON_ORDER, Weapon
from core.command import Command
from core.geometry import Point, ahead, bearing, turn_between
from core.play.fixtures import usable_cell
from core.play.movement import LOOK_SPEED, STRAFE_SPEED, TURN_SPEED, WALK_SPEED
from core.world import World

THINK_TICKS = 3
MOOD_SECONDS = 0.6  # how long one aim error and one roll for attention last
STAND_OFF = 5.0  # it stops advancing on a target this near
PATIENCE_SECONDS = 6.0  # after a fight this long it presses on, since the dead may return
TURN_EASING = 0.3  # the share of the remaining angle turned in a tick, so turns end softly
STEP_EASING = 0.3
WALK_CONE = math.radians(75)  # out of a fight, it turns before it walks
TRIGGER_WIDTH = 0.8 * HIT_WIDTH
KEG_RANGE = 4.0
STUCK_SECONDS, STUCK_DISTANCE = 1.5, 0.3


class Bot:
    """One bot plays one world. It never changes the world, nor draws from its random stream."""

    def __init__(self, seed: int = 0, skill: Skill = PERFECT) -> None:
        self._skill, self._rng = skill, Rng(seed)
        self._perception, self._traveller = Perception(skill), Traveller(self._rng)
        self._think_at = self._mood_at = self._fighting_since = self._seen_at = 0
        self._aim_error = self._lapse = 0.0
        self._target: Sighting | None = None
        self._weapon: Weapon | None = None
        self._keg: Point | None = None  # one in its way, that it has come in sight of
        self._keg_since = 0
        self._waypoint: Point | None = None
        self._step = self._motion = STILL
        self._hurrying = False
        self._anchor, self._anchored_at = STILL, 0
        self._escape, self._escape_until = STILL, 0

    def command(self, world: World) -> Command:
        player, use = world.player, False
        if world.tick >= self._think_at:
            self._think(world)
            use = not player.using and self._traveller.wants_to_use(world, usable_cell(world))
            if use:
                self._traveller.replan()
        weapon = self._weapon or player.weapon
        off_aim, fire = self._aim(world)
        if fire and (keg := keg_in_line(world, weapon.reach)) and self._keg is None:
            fire = not is_too_near(world, keg.at)
        forward, strafe = self._throttles(world)
        return Command(
            forward=forward,
            strafe=strafe,
            turn=_clamp(TURN_EASING * off_aim / (TURN_SPEED * TICK)),
            look=_clamp(-player.pitch / (LOOK_SPEED * TICK)),
            sprint=self._hurrying and self._skill.sprints,
            fire=fire,
            use=use,
            reload=self._target is None and wants_reload(world, weapon),
            weapon=0 if weapon is player.weapon else WEAPON_ORDER.index(weapon.name) + 1,
        )

    def _think(self, world: World) -> None:
        self._think_at = world.tick + THINK_TICKS
        if world.tick >= self._mood_at:
            self._mood_at = world.tick + ticks(MOOD_SECONDS)
            self._aim_error = self._rng.uniform(-1, 1) * self._skill.aim_error
            self._lapse = self._rng.uniform()
        view = self._perception.look(world)
        self._arm(world, view)
        self._waypoint = self._traveller.waypoint(world)
        self._mind_keg(world)
        wish = self._unstick(world, self._wish(world))
        step = wish
        if self._lapse < (self._skill.footwork if self._target else self._skill.wariness):
            age = (world.tick - view.tick) * TICK
            step = safest_step(world, view.hazards, age, wish, self._step)
        elif self._target and not self._impatient(world):
            step = STILL
        self._step, self._hurrying = step, step not in (wish, STILL)

    def _arm(self, world: World, view: View) -> None:
        target = choose_target(world, view, self._target.id if self._target else None)
        weapon = choose_weapon(world, view, target) if target else None
        self._target, self._seen_at = target if weapon else None, view.tick
        self._weapon = weapon or resting_weapon(world)
        if self._target is None:
            self._fighting_since = world.tick

    def _mind_keg(self, world: World) -> None:
        keg = None if self._target else self._traveller.keg_to_shoot
        seen = keg and within(world, keg, KEG_RANGE) and any(one.at == keg for one in world.kegs)
        self._keg_since = self._keg_since if seen else world.tick
        self._keg = keg if seen else None

    def _impatient(self, world: World) -> bool:
        return world.level.respawn and world.tick - self._fighting_since > ticks(PATIENCE_SECONDS)

    def _wish(self, world: World) -> Point:
        """The step that it would take if nothing could hurt it."""
        player = world.player
        if self._keg:
            return ahead(STILL, bearing(self._keg, player.at), is_too_near(world, self._keg))
        if self._waypoint is None:
            return STILL
        heading = bearing(player.at, self._waypoint)
        if self._target is None:
            pace = max(0.0, 1 - (turn_between(player.angle, heading) / WALK_CONE) ** 2)
            return ahead(STILL, heading, pace)
        engaged = math.dist(player.at, self._target.at) <= STAND_OFF
        if (
            engaged
            and (keg := keg_on(world, player.at, self._target.at))
            and is_too_near(world, keg.at)
        ):
            return ahead(STILL, bearing(keg.at, player.at) + math.pi / 3, 1.0)
        presses_on = self._traveller.fetching or (self._impatient(world) and not self._target.boss)
        return STILL if engaged and not presses_on else ahead(STILL, heading, 1.0)

    def _unstick(self, world: World, wish: Point) -> Point:
        """Routes ignore bodies, so one that cannot be shot away has to be stepped round."""
        at = world.player.at
        if wish == STILL or math.dist(at, self._anchor) > STUCK_DISTANCE:
            self._anchor, self._anchored_at = at, world.tick
        elif world.tick - self._anchored_at > ticks(STUCK_SECONDS):
            self._anchored_at, self._escape_until = world.tick, world.tick + ticks(MOOD_SECONDS)
            self._escape = ahead(STILL, self._rng.uniform(0, math.tau), 1.0)
        return self._escape if world.tick < self._escape_until else wish

    def _aim(self, world: World) -> tuple[float, bool]:
        """How far it has yet to turn, and whether it believes that a shot would land."""
        player, target = world.player, self._target
        if self._keg:
            off_aim = turn_between(player.angle, bearing(player.at, self._keg))
            no_way_back = world.tick - self._keg_since > ticks(PATIENCE_SECONDS)
            return off_aim, abs(off_aim) < 0.04 and (
                no_way_back or not is_too_near(world, self._keg)
            )
        if target is None:
            idle = player.angle + self._traveller.looks_round
            facing = bearing(player.at, self._waypoint) if self._waypoint else idle
            return turn_between(player.angle, facing), False
        lead = (world.tick - self._seen_at + 1 / TURN_EASING) * TICK
        if world.level.missiles and player.weapon.missile_speed:
            lead += math.dist(player.at, target.at) / player.weapon.missile_speed
        at = target.at[0] + target.velocity[0] * lead, target.at[1] + target.velocity[1] * lead
        off_aim = turn_between(player.angle, bearing(player.at, at) + self._aim_error)
        return off_aim, abs(off_aim) <= math.atan2(TRIGGER_WIDTH, math.dist(player.at, at))

    def _throttles(self, world: World) -> tuple[float, float]:
        (x, y), (to_x, to_y) = self._motion, self._step
        x, y = self._motion = x + (to_x - x) * STEP_EASING, y + (to_y - y) * STEP_EASING
        cos, sin = math.cos(world.player.angle), math.sin(world.player.angle)
        # Strafing is slower than walking, so it needs more throttle to hold a course.
        forward, strafe = (x * cos + y * sin) / WALK_SPEED, (y * cos - x * sin) / STRAFE_SPEED
        pace = math.hypot(x, y)
        if pace < 0.02:
            return 0.0, 0.0
        scale = pace / math.hypot(forward, strafe)
        return _clamp(forward * scale), _clamp(strafe * scale)


def _clamp(value: float) -> float:
    return max(-1.0, min(1.0, value))
