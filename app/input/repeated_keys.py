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

WALKS = {"forward": WALK_SPEED, "strafe": STRAFE_SPEED}
STEP_DISTANCE = 1.35  # a walk covers no more than this until repeats prove that its key is held
CARRY_SECONDS = 0.8  # a carried walk lasts this long after the last other key
FIRE_SECONDS, FIRE_CARRY_SECONDS = 0.11, 1.5
TAP_DEGREES = (4.0, 6.0, 10.0, 15.0)  # quick taps in a row turn further each
QUICK_TAP_SECONDS = 0.28
HELD_TURN = 1.25  # makes up for the pause
TICKS_PER_TAP = 4


@dataclass
class _Hold:
    action: str
    until: float
    strength: float = 1.0
    repeating: bool = False
    carried: bool = False


class RepeatedKeys:
    def __init__(self, timing: RepeatTiming, *, latch: bool) -> None:
        """With `latch`, a carried walk goes on until its own key or its opposite ends it."""
        self._timing, self._latch = timing, latch
        self._holds: dict[str, _Hold] = {}  # by axis, or "fire"
        self._once: dict[str, float] = {}
        self._sprinting = False
        self._last_tap, self._taps = ("", -math.inf), 0

    @property
    def brake(self) -> str:
        """The action that would stop a walk which goes on by itself."""
        walks = (self._holds.get(axis) for axis in WALKS)
        return next((_opposite(hold.action) for hold in walks if hold and hold.carried), "")

    def press(self, action: str, now: float) -> None:
        self._expire(now)
        repeating = self._timing.is_repeat(action, now)
        wait = self._timing.repeat_wait if repeating else self._timing.first_wait
        axis = AXES[action][0] if action in AXES else action
        if axis in WALKS:
            self._walk(axis, _Hold(action, now + wait, repeating=repeating))
        else:
            self._carry_walks(now + max(wait, CARRY_SECONDS), by_held_key=repeating)
        if axis != "fire" and (fire := self._holds.get("fire")) and fire.repeating:
            self._holds["fire"] = _Hold("fire", now + FIRE_CARRY_SECONDS, carried=True)
        if axis in ("turn", "look"):
            self._holds[axis] = (
                _Hold(action, now + wait, HELD_TURN) if repeating else self._tap(action, now)
            )
        elif axis == "fire":
            self._holds[axis] = _Hold(
                action, now + (wait if repeating else FIRE_SECONDS), 1.0, repeating
            )
        elif axis == "sprint":
            self._sprinting = repeating or not self._sprinting
        elif action not in AXES and not repeating:
            self._once[action] = 1.0

    def strengths(self, now: float) -> dict[str, float]:
        self._expire(now)
        strengths, self._once = self._once, {}
        for axis, hold in tuple(self._holds.items()):
            strengths[hold.action] = hold.strength
            if isinstance(hold, _Tap):
                hold.ticks -= 1
                if not hold.ticks:
                    del self._holds[axis]
        if self._sprinting:
            strengths["sprint"] = 1.0
        return strengths

    def _expire(self, now: float) -> None:
        walking = not self._holds.keys().isdisjoint(WALKS)
        self._holds = {axis: hold for axis, hold in self._holds.items() if now < hold.until}
        if walking and self._holds.keys().isdisjoint(WALKS):
            self._sprinting = False

    def _walk(self, axis: str, hold: _Hold) -> None:
        before = self._holds.get(axis)
        same = before is not None and before.action == hold.action
        if not hold.repeating and not (same and before and before.strength):
            hold.strength = min(1.0, STEP_DISTANCE / (WALKS[axis] * self._timing.first_wait))
        if before and not same and (before.carried or (axis == "forward" and not before.repeating)):
            hold.strength = 0.0  # a brake; it only reverses if it is held, or pressed again
        self._holds[axis] = hold
        if self._latch and axis == "strafe" and (walk := self._holds.get("forward")):
            walk.until, walk.carried = math.inf, walk.strength > 0
        else:
            self._holds.pop("strafe" if axis == "forward" else "forward", None)

    def _carry_walks(self, until: float, *, by_held_key: bool) -> None:
        for axis in WALKS:
            hold = self._holds.get(axis)
            # A step and then taps to aim must not become a march, so taps carry a step only once.
            if hold and hold.strength and (hold.repeating or by_held_key or not hold.carried):
                hold.until, hold.carried = math.inf if self._latch else until, True
                hold.strength = 1.0

    def _tap(self, action: str, now: float) -> _Hold:
        quick = self._last_tap[0] == action and now - self._last_tap[1] < QUICK_TAP_SECONDS
        self._last_tap, self._taps = (action, now), self._taps + 1 if quick else 0
        angle = math.radians(TAP_DEGREES[min(self._taps, len(TAP_DEGREES) - 1)])
        return _Tap(action, math.inf, angle / (TURN_SPEED * TICK * TICKS_PER_TAP))


@dataclass
class _Tap(_Hold):
    """Counted in ticks rather than time, so that every tap turns exactly as far."""

    ticks: int = TICKS_PER_TAP


def _opposite(action: str) -> str:
    axis, sign = AXES[action]
    return next(name for name, meaning in AXES.items() if meaning == (axis, -sign))
