"""Controls for a terminal that reports no releases.

Such a terminal sends a key once, pauses, then repeats it; and a second key silences the first
for good. So a walk starts gently and lasts through the pause, is carried on while other keys
are used, and stops at once on its opposite. A turn moves a fine step until repeats arrive.
"""

import math
from dataclasses import dataclass

from app.input.repeat_timing import RepeatTiming
from core.base.clock import TICK
from core.command import AXES
from core.play.movement import STRAFE_SPEED, TURN_SPEED, WALK_SPEED

WALK_SPEEDS = {"forward": WALK_SPEED, "strafe": STRAFE_SPEED}
# A walk covers no more cells than this until repeats prove that its key is held.
STEP_DISTANCE = 1.35
# A carried walk lasts this long after the last other key.
CARRY_SECONDS = 0.8
# One press of the key to fire holds the trigger this long.
FIRE_SECONDS = 0.11
# Held fire that another key has silenced goes on this long.
FIRE_CARRY_SECONDS = 1.5
# Quick taps in a row turn further each, by these angles.
TAP_DEGREES = (4.0, 6.0, 10.0, 15.0)
QUICK_TAP_SECONDS = 0.28
TICKS_PER_TAP = 4
# A held turn is this much faster than usual, to make up for the pause before its repeats.
HELD_TURN = 1.25


@dataclass
class _Hold:
    """An action whose key is taken to be down until a time on the clock."""

    action: str
    until: float
    # A walk with no strength is a brake.
    strength: float = 1.0
    # Repeats have shown that the key really is held.
    repeating: bool = False
    # Another key has silenced this one, and it goes on by itself.
    carried: bool = False


@dataclass
class _Tap(_Hold):
    """A small turn. It is counted in ticks, and not in time, so that every tap turns as far."""

    ticks: int = TICKS_PER_TAP


class RepeatedKeys:
    """With `latch`, a carried walk goes on until its own key or its opposite ends it."""

    def __init__(self, timing: RepeatTiming, *, latch: bool) -> None:
        self._timing = timing
        self._latch = latch
        # There is at most one hold for each axis, and one for "fire".
        self._holds: dict[str, _Hold] = {}
        # These actions, such as to use or to reload, are asked for in the next tick only.
        self._once: dict[str, float] = {}
        self._sprinting = False
        self._last_tap_action = ""
        self._last_tap_time = -math.inf
        self._quick_taps = 0

    @property
    def brake(self) -> str:
        """Return the action that would stop a walk which goes on by itself, or "" if none does."""
        for axis in WALK_SPEEDS:
            hold = self._holds.get(axis)
            if hold and hold.carried:
                return _opposite(hold.action)
        return ""

    def press(self, action: str, now: float) -> None:
        """Take a report of a key, which may be a fresh press or a repeat."""
        self._expire(now)
        repeating = self._timing.is_repeat(action, now)
        # If the key is held, its next report will come within this time.
        wait = self._timing.repeat_wait if repeating else self._timing.first_wait
        axis = AXES[action][0] if action in AXES else action
        if axis != "fire":
            self._carry_fire(now)
        if axis in WALK_SPEEDS:
            self._walk(axis, _Hold(action, now + wait, repeating=repeating))
            return
        self._carry_walks(now + max(wait, CARRY_SECONDS), by_held_key=repeating)
        if axis in ("turn", "look"):
            if repeating:
                self._holds[axis] = _Hold(action, now + wait, HELD_TURN)
            else:
                self._holds[axis] = self._tap(action, now)
        elif axis == "fire":
            seconds = wait if repeating else FIRE_SECONDS
            self._holds[axis] = _Hold(action, now + seconds, repeating=repeating)
        elif axis == "sprint":
            # A press switches sprinting on or off, and holding the key keeps it on.
            self._sprinting = repeating or not self._sprinting
        elif action not in AXES and not repeating:
            self._once[action] = 1.0

    def strengths(self, now: float) -> dict[str, float]:
        """Return how strongly each action is asked for in this tick. Call it once a tick."""
        self._expire(now)
        strengths = self._once
        self._once = {}
        for axis, hold in list(self._holds.items()):
            strengths[hold.action] = hold.strength
            if isinstance(hold, _Tap):
                hold.ticks -= 1
                if not hold.ticks:
                    del self._holds[axis]
        if self._sprinting:
            strengths["sprint"] = 1.0
        return strengths

    @property
    def _is_walking(self) -> bool:
        return any(axis in self._holds for axis in WALK_SPEEDS)

    def _expire(self, now: float) -> None:
        """Drop the holds whose time is up. A sprint ends with its walk."""
        if all(now < hold.until for hold in self._holds.values()):
            return
        was_walking = self._is_walking
        self._holds = {axis: hold for axis, hold in self._holds.items() if now < hold.until}
        if was_walking and not self._is_walking:
            self._sprinting = False

    def _walk(self, axis: str, hold: _Hold) -> None:
        hold.strength = self._walk_strength(axis, hold)
        self._holds[axis] = hold
        forward = self._holds.get("forward")
        if self._latch and axis == "strafe" and forward:
            forward.until = math.inf
            forward.carried = forward.strength > 0
        else:
            other_axis = "strafe" if axis == "forward" else "forward"
            self._holds.pop(other_axis, None)

    def _walk_strength(self, axis: str, hold: _Hold) -> float:
        """Return 0 to brake, 1 for a walk that is known to be wanted, or less for a first step."""
        before = self._holds.get(axis)
        if before and before.action != hold.action:
            is_first_step = axis == "forward" and not before.repeating
            # The opposite key stops such a walk. It reverses only if it is held, or pressed again.
            if before.carried or is_first_step:
                return 0.0
        continues = before and before.action == hold.action and before.strength
        if hold.repeating or continues:
            return 1.0
        return min(1.0, STEP_DISTANCE / (WALK_SPEEDS[axis] * self._timing.first_wait))

    def _carry_walks(self, until: float, *, by_held_key: bool) -> None:
        """Keep a walk going, since the key that has just come will have silenced its repeats."""
        for axis in WALK_SPEEDS:
            hold = self._holds.get(axis)
            if hold is None or not hold.strength:
                continue
            # A step and then taps to aim must not become a march, so taps carry a step only once.
            if hold.repeating or by_held_key or not hold.carried:
                hold.until = math.inf if self._latch else until
                hold.carried = True
                hold.strength = 1.0

    def _carry_fire(self, now: float) -> None:
        fire = self._holds.get("fire")
        if fire and fire.repeating:
            self._holds["fire"] = _Hold("fire", now + FIRE_CARRY_SECONDS, carried=True)

    def _tap(self, action: str, now: float) -> _Tap:
        is_quick = now - self._last_tap_time < QUICK_TAP_SECONDS
        if is_quick and action == self._last_tap_action:
            self._quick_taps += 1
        else:
            self._quick_taps = 0
        self._last_tap_action = action
        self._last_tap_time = now
        degrees = TAP_DEGREES[min(self._quick_taps, len(TAP_DEGREES) - 1)]
        strength = math.radians(degrees) / (TURN_SPEED * TICK * TICKS_PER_TAP)
        return _Tap(action, math.inf, strength)


def _opposite(action: str) -> str:
    axis, sign = AXES[action]
    return next(name for name, meaning in AXES.items() if meaning == (axis, -sign))
