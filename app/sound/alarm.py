"""Sounds a warning of what is behind or beside the player, seldom enough to be heeded."""

import math

from app.sound.cues import WARNING_SOUNDS, Cue, pitch_of
from core.base.clock import LONG_AGO, ticks
from core.render.scene.dangers import Urgency, unseen_dangers
from core.world import World

HALF_VIEW = math.radians(45)  # Whatever is further to one side than this is out of most views.
LISTEN_TICKS = 6  # It looks for dangers once in this many ticks.
# After a warning, there is no other of its kind, or of a lesser kind, for this long.
QUIET_TICKS = {Urgency.NEAR: ticks(3.0), Urgency.ATTACK: ticks(1.2), Urgency.BOLT: ticks(0.8)}
# A danger is announced again only if it has been gone for this long.
FORGET_TICKS = {Urgency.NEAR: ticks(5.0), Urgency.ATTACK: ticks(0.3), Urgency.BOLT: ticks(0.3)}


class Alarm:
    def __init__(self) -> None:
        self._tick = LONG_AGO
        self._sounded_at: dict[Urgency, int] = {}
        # For each danger that has been announced, this is the tick when it was last there.
        self._announced: dict[tuple[Urgency, int], int] = {}

    def cue(self, world: World) -> Cue | None:
        """Return the warning to sound on this tick, if a new danger is due one."""
        tick = world.tick
        if tick < self._tick:  # Time was rewound, or another level has begun.
            self._sounded_at.clear()
            self._announced.clear()
        self._tick = tick
        if tick % LISTEN_TICKS:
            return None
        cue = None
        for urgency, enemy, at, _ in unseen_dangers(world, world.player, HALF_VIEW):
            key = urgency, enemy.id
            if tick - self._announced.get(key, LONG_AGO) <= FORGET_TICKS[urgency]:
                self._announced[key] = tick
            elif self._may_sound(urgency):
                self._announced[key] = self._sounded_at[urgency] = tick
                cue = Cue(WARNING_SOUNDS[urgency], at, pitch_of(enemy))
        return cue

    def _may_sound(self, urgency: Urgency) -> bool:
        ticks_before = [tick for kind, tick in self._sounded_at.items() if kind >= urgency]
        return self._tick - max(ticks_before, default=LONG_AGO) >= QUIET_TICKS[urgency]
