"""The bot, which decides twenty times a second and steers toward its decision on every tick."""

import math
from dataclasses import replace

from core.ballistics.aim import keg_in_line
from core.ballistics.kegs import keg_on
from core.ballistics.line_of_fire import HIT_WIDTH
from core.ballistics.sight import within
from core.base.clock import TICK, ticks
from core.base.rng import Rng
from core.bot.gunnery import is_in_own_blast, would_hurt_user
from core.bot.hazards import STILL, safest_step
from core.bot.navigator import Navigator
from core.bot.perception import Perception, Sighting, View
from core.bot.skill import PERFECT, Skill, is_tactical
from core.bot.targeting import (
    choose_target,
    choose_weapon,
    is_in_blast_of,
    resting_weapon,
    wants_reload,
)
from core.bot.triage import Triage
from core.catalog.weapons import WEAPON_ORDER, Weapon
from core.combat.perks.mines import can_set_keg
from core.command import Command
from core.geometry import Point, ahead, bearing, turn_between
from core.play.fixtures import usable_cell
from core.play.movement import LOOK_SPEED, STRAFE_SPEED, TURN_SPEED, WALK_SPEED
from core.world import World

THINK_TICKS = 3  # The bot decides anew after this many ticks.
ERROR_SECONDS = 0.6  # One roll for its aim error and its attention lasts this long.
STAND_OFF = 5.0  # It stops advancing on a target that is this many cells away.
WAITING_DISTANCE = 8.0  # It waits within this many cells of an enemy whose shield will drop.
PATIENCE_SECONDS = 6.0  # After this long it leaves a fight that respawns, or shoots a near keg.
CORNERED_SECONDS = 3.0  # After this long inside the reach of its own blast, it fires anyway.

TURN_EASING = 0.3  # It turns this share of the remaining angle in a tick, so turns end softly.
STEP_EASING = 0.3  # Its motion changes by this share of the difference in a tick.
SLOWEST_PACE = 0.02  # Below this share of full speed, it stands still.
WALK_CONE = math.radians(75)  # Out of a fight, it only walks when it faces this near to its way.

FIRING_WIDTH = 0.8 * HIT_WIDTH  # It fires when its aim passes this many cells from the target.
KEG_RANGE = 4.0  # It shoots a keg that bars its way from within this many cells.
KEG_AIM = 0.04  # It fires at that keg when its aim is off by less than this many radians.
KEG_SIDESTEP = math.pi / 3  # It backs off at this angle from a keg that screens its target.
OWN_KEG_AIM = 0.3  # It sets down a keg when it faces within this many radians of its target.

EDGING_CELLS = 0.6  # It slows down within this many cells of a spot that it must stop on.
# On uneven ground, it leaves a target that it has not hurt for this long alone for as long again.
FUTILE_SECONDS = 5.0

STUCK_SECONDS = 1.5  # It is stuck when it has tried to walk for this long without headway.
STUCK_DISTANCE = 0.3  # Covering more than this many cells counts as headway.
ESCAPE_SECONDS = 0.6  # It then walks in a random direction for this long.


class Bot:
    """Plays one world. It never changes the world, nor draws from the world's random stream.

    A step is a vector in map coordinates, whose length is the share of full speed.
    """

    def __init__(self, seed: int = 0, skill: Skill = PERFECT) -> None:
        self._skill = skill
        self._rng = Rng(seed)
        self._perception = Perception(skill)
        self._navigator = Navigator(self._rng)
        self._triage = Triage()
        self._think_at = 0

        self._reroll_at = 0
        self._aim_error = 0.0
        self._inattention = 0.0  # It minds hazards only while this is below its skill.

        self._target: Sighting | None = None
        self._awaited: Point | None = None  # With no target, it faces a shield that will drop.
        self._target_seen_at = 0
        self._fighting_since = 0
        self._last_hurt_target_at = 0
        self._left_alone_until: dict[int, int] = {}  # It ignores these enemies until these ticks.
        self._weapon: Weapon | None = None
        self._clear_of_blast_at = 0
        self._keg: Point | None = None  # This keg bars its way, and is in its sight.
        self._keg_since = 0

        self._waypoint: Point | None = None
        self._step = STILL
        self._motion = STILL  # This eases toward the step that it has chosen.
        self._dodging = False
        self._last_progress = STILL  # It was here when it last made headway.
        self._last_progress_at = 0
        self._escape_step = STILL
        self._escape_until = 0

    def command(self, world: World) -> Command:
        """Return what the bot does on this tick."""
        player = world.player
        use = False
        if world.tick >= self._think_at:
            self._think(world)
            use = not player.using and self._navigator.wants_to_use(world, usable_cell(world))
            if use:
                self._navigator.replan()
            elif world.perks and not player.using:
                use = self._wants_to_set_keg(world)
        weapon = self._weapon or player.weapon
        off_aim, fire = self._aim(world)
        if fire and self._keg is None and _would_hit_near_keg(world, weapon):
            fire = False
        if fire and would_hurt_user(world, weapon) and not self._is_cornered(world):
            fire = False
        forward, strafe = self._throttles(world)
        return Command(
            forward=forward,
            strafe=strafe,
            turn=_clamp(TURN_EASING * off_aim / (TURN_SPEED * TICK)),
            look=_clamp(-player.pitch / (LOOK_SPEED * TICK)),
            sprint=(self._dodging and self._skill.sprints) or self._navigator.hurries,
            fire=fire,
            use=use,
            reload=self._target is None and wants_reload(world, weapon),
            weapon=0 if weapon is player.weapon else WEAPON_ORDER.index(weapon.name) + 1,
        )

    def _think(self, world: World) -> None:
        """Choose a target, a weapon and a step."""
        self._think_at = world.tick + THINK_TICKS
        if world.tick >= self._reroll_at:
            self._reroll_at = world.tick + ticks(ERROR_SECONDS)
            self._aim_error = self._rng.uniform(-1, 1) * self._skill.aim_error
            self._inattention = self._rng.uniform()
        view = self._perception.look(world)
        self._choose_target_and_weapon(world, view)
        self._navigator.note_stones(seen.id for seen in view.enemies if seen.is_stone)
        self._waypoint = self._navigator.waypoint(world)
        self._choose_keg(world)

        preferred = self._unless_stuck(world, self._preferred_step(world))
        attention = self._skill.footwork if self._target else self._skill.wariness
        if self._inattention < attention:
            age = (world.tick - view.tick) * TICK
            self._step = safest_step(world, view.hazards, age, preferred, self._step)
        elif self._target and not self._is_impatient(world):
            self._step = STILL
        else:
            self._step = preferred
        self._dodging = self._step not in (preferred, STILL)

    def _choose_target_and_weapon(self, world: World, view: View) -> None:
        current = self._target.id if self._target else None
        if is_tactical(world):
            view = self._triage.worth_fighting(world, view)
        if not world.ground.is_flat:
            view = self._without_futile_targets(world, view)
        target = choose_target(world, view, current, can_close_in=not self._navigator.looks_round)
        weapon = choose_weapon(world, view, target) if target else None
        self._target = target if weapon else None
        self._awaited = view.awaited
        self._target_seen_at = view.tick
        self._weapon = weapon or resting_weapon(world)
        if self._target is None:
            self._fighting_since = world.tick
        if not self._is_too_near_to_fire(world):
            self._clear_of_blast_at = world.tick

    def _is_too_near_to_fire(self, world: World) -> bool:
        """Return whether the weapon that it has chosen would hurt it, along with its target."""
        if self._target is None or self._weapon is None:
            return False
        return is_in_own_blast(self._weapon, math.dist(world.player.at, self._target.at))

    def _without_futile_targets(self, world: World, view: View) -> View:
        """Return the view without the enemies that it has lately been shooting at in vain."""
        target = self._target
        if target is None or world.enemies[target.id].wounded_at > self._last_hurt_target_at:
            self._last_hurt_target_at = world.tick
        elif world.tick - self._last_hurt_target_at > ticks(FUTILE_SECONDS):
            self._last_hurt_target_at = world.tick
            self._left_alone_until[target.id] = world.tick + ticks(FUTILE_SECONDS)
        worth_a_try = (
            enemy for enemy in view.enemies if self._left_alone_until.get(enemy.id, 0) <= world.tick
        )
        return replace(view, enemies=tuple(worth_a_try))

    def _choose_keg(self, world: World) -> None:
        """Pick the keg that bars the way, once it is in range and there is nobody to fight."""
        keg = None if self._target else self._navigator.keg_to_shoot
        if keg and within(world, keg, KEG_RANGE) and any(one.at == keg for one in world.kegs):
            self._keg = keg
        else:
            self._keg = None
            self._keg_since = world.tick

    def _wants_to_set_keg(self, world: World) -> bool:
        """Return whether a keg of its own would land in the way of the enemy that it faces."""
        if self._target is None or not self._target.alert:
            return False
        player = world.player
        aside = turn_between(player.angle, bearing(player.at, self._target.at))
        is_near = math.dist(player.at, self._target.at) <= STAND_OFF
        return is_near and abs(aside) <= OWN_KEG_AIM and can_set_keg(world)

    def _is_cornered(self, world: World) -> bool:
        """Return whether it has long had only a weapon whose blast it cannot get clear of."""
        return world.tick - self._clear_of_blast_at > ticks(CORNERED_SECONDS)

    def _is_impatient(self, world: World) -> bool:
        """Return whether it should press on, because the dead return and a fight may never end."""
        return world.level.respawn and world.tick - self._fighting_since > ticks(PATIENCE_SECONDS)

    def _preferred_step(self, world: World) -> Point:
        """Return the step that it would take if nothing could hurt it."""
        player = world.player
        if self._keg:
            if is_in_blast_of(world, self._keg):
                return _step_along(bearing(self._keg, player.at))
            return STILL
        if self._target and self._is_too_near_to_fire(world):
            return _step_along(bearing(self._target.at, player.at))
        if self._waypoint is None:
            return STILL
        heading = bearing(player.at, self._waypoint)
        if self._navigator.hurries:
            return _step_along(heading)
        if self._navigator.is_exact:
            distance = math.dist(player.at, self._waypoint)
            return _step_along(heading, min(1.0, distance / EDGING_CELLS))
        if self._target is None and self._awaited:
            return self._waiting_step(world, self._awaited, heading)
        if self._target is None:
            pace = max(0.0, 1 - (turn_between(player.angle, heading) / WALK_CONE) ** 2)
            return _step_along(heading, pace)
        if math.dist(player.at, self._target.at) > STAND_OFF:
            return _step_along(heading)
        keg = keg_on(world, player.at, self._target.at)
        if keg and is_in_blast_of(world, keg.at):
            return _step_along(bearing(keg.at, player.at) + KEG_SIDESTEP)
        if self._navigator.fetching or (self._is_impatient(world) and not self._target.boss):
            return _step_along(heading)
        return STILL

    def _waiting_step(self, world: World, enemy_at: Point, heading: float) -> Point:
        """Return the step that keeps it within shot of a shielded enemy, with room to dodge."""
        distance = math.dist(world.player.at, enemy_at)
        if distance > WAITING_DISTANCE or self._navigator.fetching:
            return _step_along(heading)
        if distance < STAND_OFF:
            return _step_along(bearing(enemy_at, world.player.at))
        return STILL

    def _unless_stuck(self, world: World, step: Point) -> Point:
        """Return the step, or a random one for a moment if the bot is getting nowhere.

        Routes ignore bodies, so an enemy that cannot be shot away has to be stepped round.
        """
        at = world.player.at
        if step == STILL or math.dist(at, self._last_progress) > STUCK_DISTANCE:
            self._last_progress = at
            self._last_progress_at = world.tick
        elif world.tick - self._last_progress_at > ticks(STUCK_SECONDS):
            self._last_progress_at = world.tick
            self._escape_until = world.tick + ticks(ESCAPE_SECONDS)
            self._escape_step = _step_along(self._rng.uniform(0, math.tau))
        return self._escape_step if world.tick < self._escape_until else step

    def _aim(self, world: World) -> tuple[float, bool]:
        """Return how far it has yet to turn, and whether it believes that a shot would land."""
        player = world.player
        if self._keg:
            return self._aim_at_keg(world, self._keg)
        if self._target:
            return self._aim_at_target(world, self._target)
        if self._awaited:
            return turn_between(player.angle, bearing(player.at, self._awaited)), False
        facing = player.angle
        if self._waypoint and not self._navigator.is_exact:
            facing = bearing(player.at, self._waypoint)
        elif self._navigator.looks_round:
            facing += 1  # A goal that is always a radian further on keeps it turning.
        return turn_between(player.angle, facing), False

    def _aim_at_keg(self, world: World, keg: Point) -> tuple[float, bool]:
        off_aim = turn_between(world.player.angle, bearing(world.player.at, keg))
        cannot_back_off = world.tick - self._keg_since > ticks(PATIENCE_SECONDS)
        may_fire = cannot_back_off or not is_in_blast_of(world, keg)
        return off_aim, may_fire and abs(off_aim) < KEG_AIM

    def _aim_at_target(self, world: World, target: Sighting) -> tuple[float, bool]:
        """Aim where the target will be, allowing for reaction, turning and a missile's flight."""
        player = world.player
        lead_seconds = (world.tick - self._target_seen_at + 1 / TURN_EASING) * TICK
        if world.level.missiles and player.weapon.missile:
            lead_seconds += math.dist(player.at, target.at) / player.weapon.missile.speed
        at = (
            target.at[0] + target.velocity[0] * lead_seconds,
            target.at[1] + target.velocity[1] * lead_seconds,
        )
        off_aim = turn_between(player.angle, bearing(player.at, at) + self._aim_error)
        return off_aim, abs(off_aim) <= math.atan2(FIRING_WIDTH, math.dist(player.at, at))

    def _throttles(self, world: World) -> tuple[float, float]:
        """Ease the motion toward the chosen step, and return it as forward and strafe throttles."""
        x, y = self._motion
        x += (self._step[0] - x) * STEP_EASING
        y += (self._step[1] - y) * STEP_EASING
        self._motion = (x, y)
        x, y = self._navigator.without_falling(world, self._motion)
        pace = math.hypot(x, y)
        if pace < SLOWEST_PACE:
            return 0.0, 0.0
        cos, sin = math.cos(world.player.angle), math.sin(world.player.angle)
        # Strafing is slower than walking, so it needs more throttle to hold a course.
        forward = (x * cos + y * sin) / WALK_SPEED
        strafe = (y * cos - x * sin) / STRAFE_SPEED
        scale = pace / math.hypot(forward, strafe)
        return _clamp(forward * scale), _clamp(strafe * scale)


def _would_hit_near_keg(world: World, weapon: Weapon) -> bool:
    keg = keg_in_line(world, weapon.reach)
    return keg is not None and is_in_blast_of(world, keg.at)


def _step_along(heading: float, pace: float = 1.0) -> Point:
    return ahead(STILL, heading, pace)


def _clamp(value: float) -> float:
    return max(-1.0, min(1.0, value))
