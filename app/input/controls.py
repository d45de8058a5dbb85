"""Gathers keys and the mouse into one command per tick."""

import math
from dataclasses import replace

from app.input.held_keys import HeldKeys
from app.input.repeat_timing import RepeatTiming
from app.input.repeated_keys import RepeatedKeys
from app.model.settings import Settings
from app.terminal.reports import Key, Mouse
from core.base.clock import TICK
from core.catalog.weapons import WEAPON_ORDER
from core.command import Command, command_for
from core.play.movement import TURN_SPEED
from core.player import Kit

RADIANS_PER_WIDTH = 3.6  # crossing the whole window, at a sensitivity of 1
MOUSE_SMOOTHING = 0.35  # the share of a movement applied each tick: a cell is a coarse step
EDGE_COLUMNS = 2  # the pointer cannot be captured, so resting it at an edge keeps turning
FASTEST_TURN = 12.0


class Controls:
    """Each key is judged by how it arrived: one terminal may report some releases, not all."""

    def __init__(self, settings: Settings, timing: RepeatTiming) -> None:
        self._settings, self._held = settings, HeldKeys()
        self._repeated = RepeatedKeys(timing, latch=settings.walk == "latch")
        self._pointer: int | None = None
        self._turn_owed = 0.0  # radians
        self._edge = 0
        self._trigger_down = self._clicked = False
        self._wheel = 0

    @property
    def brake(self) -> str:
        """The action that stops a walk which is going on by itself, if one is."""
        return self._repeated.brake

    def press(self, key: Key, action: str, now: float) -> None:
        if action == "turn-round":
            self._turn_owed += math.pi * (key.kind == "press" and abs(self._turn_owed) < 0.5)
        elif key.lasting:
            self._held.press(key, action)
        else:
            self._repeated.press(action, now)

    def release(self, key: Key) -> None:
        self._held.release(key)

    def mouse(self, mouse: Mouse, columns: int) -> None:
        if mouse.kind.startswith("wheel"):
            self._wheel += 1 if mouse.kind == "wheel-down" else -1
        elif mouse.kind != "move" and mouse.button == 1:
            self._trigger_down = mouse.kind == "down"
            self._clicked |= self._trigger_down
        if self._settings.mouse_look:
            moved = 0 if self._pointer is None else mouse.x - self._pointer
            self._turn_owed += (
                moved / columns * RADIANS_PER_WIDTH * self._settings.mouse_sensitivity
            )
            self._pointer = mouse.x
            self._edge = (mouse.x >= columns - EDGE_COLUMNS) - (mouse.x < EDGE_COLUMNS)

    def command(self, now: float, kit: Kit) -> Command:
        strengths = self._repeated.strengths(now) | self._held.strengths()
        if self._trigger_down or self._clicked:
            strengths["fire"], self._clicked = 1.0, False
        if self._wheel:
            owned = [name for name in WEAPON_ORDER if name in kit.weapons]
            chosen = owned[(owned.index(kit.in_hand) + self._wheel) % len(owned)]
            strengths[f"weapon{WEAPON_ORDER.index(chosen) + 1}"], self._wheel = 1.0, 0
        for action in strengths.keys() & {"turn-left", "turn-right"}:
            strengths[action] *= self._settings.turn_speed / 100
        command = command_for(strengths)
        if abs(self._turn_owed) < 1e-3 and not self._edge:
            return command
        turn = self._turn_owed * MOUSE_SMOOTHING / (TURN_SPEED * TICK)
        turn = round(max(-FASTEST_TURN, min(FASTEST_TURN, turn)), 3)
        self._turn_owed -= turn * TURN_SPEED * TICK
        return replace(command, turn=command.turn + turn + self._edge)
