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

# Moving the pointer across the whole window turns this far, at a sensitivity of 1.
RADIANS_PER_WIDTH = 3.6
# Each tick makes this share of the turn that is still owed, because a cell is a coarse step.
MOUSE_SMOOTHING = 0.35
# The pointer cannot be captured, so resting it this near an edge keeps turning.
EDGE_COLUMNS = 2
# An owed turn is made at no more than this multiple of the keys' turning speed.
FASTEST_TURN = 12.0
# An owed turn of fewer radians than this counts as made.
NEGLIGIBLE_TURN = 1e-3
# The key to turn about is ignored while more radians than this are owed.
TURN_UNDER_WAY = 0.5


class Controls:
    """Each key is judged by how it arrived, as a terminal may report only some keys' releases."""

    def __init__(self, settings: Settings, timing: RepeatTiming) -> None:
        self._settings = settings
        self._held = HeldKeys()
        self._repeated = RepeatedKeys(timing, latch=settings.walk == "latch")
        self._pointer_column: int | None = None
        # The mouse or the key to turn about has asked for these radians, and they are not yet made.
        self._turn_owed = 0.0
        # This is -1 while the pointer rests at the left edge, 1 at the right, and otherwise 0.
        self._edge = 0
        self._button_down = False
        # A click fires even if the button is up again before the next tick.
        self._clicked = False
        self._wheel_steps = 0

    @property
    def brake(self) -> str:
        """Return the action that stops a walk which is going on by itself, or "" if none is."""
        return self._repeated.brake

    def press(self, key: Key, action: str, now: float) -> None:
        """Take a press or a repeat of a key that is bound to an action."""
        if action == "turn-round":
            if key.kind == "press" and abs(self._turn_owed) < TURN_UNDER_WAY:
                self._turn_owed += math.pi
        elif key.lasting:
            self._held.press(key, action)
        else:
            self._repeated.press(action, now)

    def release(self, key: Key) -> None:
        self._held.release(key)

    def mouse(self, mouse: Mouse, columns: int) -> None:
        """Take a report from the mouse, in a window that is `columns` wide."""
        if mouse.kind.startswith("wheel"):
            self._wheel_steps += 1 if mouse.kind == "wheel-down" else -1
        elif mouse.kind != "move" and mouse.button == 1:
            self._button_down = mouse.kind == "down"
            if self._button_down:
                self._clicked = True
        if self._settings.mouse_look:
            self._follow_pointer(mouse.x, columns)

    def _follow_pointer(self, column: int, columns: int) -> None:
        if self._pointer_column is not None:
            widths = (column - self._pointer_column) / columns
            self._turn_owed += widths * RADIANS_PER_WIDTH * self._settings.mouse_sensitivity
        self._pointer_column = column
        self._edge = 0
        if column < EDGE_COLUMNS:
            self._edge -= 1
        if column >= columns - EDGE_COLUMNS:
            self._edge += 1

    def command(self, now: float, kit: Kit) -> Command:
        """Return the command for one tick. Each call uses up a tick's worth of input."""
        strengths = self._repeated.strengths(now) | self._held.strengths()
        if self._button_down or self._clicked:
            strengths["fire"] = 1.0
            self._clicked = False
        if self._wheel_steps:
            strengths[self._take_wheel_action(kit)] = 1.0
        for action in ("turn-left", "turn-right"):
            if action in strengths:
                strengths[action] *= self._settings.turn_speed / 100
        command = command_for(strengths)
        if abs(self._turn_owed) < NEGLIGIBLE_TURN and not self._edge:
            return command
        return replace(command, turn=command.turn + self._take_turn() + self._edge)

    def _take_wheel_action(self, kit: Kit) -> str:
        """Return the action that draws the weapon which the wheel has been turned to."""
        owned = [name for name in WEAPON_ORDER if name in kit.weapons]
        chosen = owned[(owned.index(kit.in_hand) + self._wheel_steps) % len(owned)]
        self._wheel_steps = 0
        return f"weapon{WEAPON_ORDER.index(chosen) + 1}"

    def _take_turn(self) -> float:
        """Return this tick's part of the owed turn, as a multiple of the keys' turning speed."""
        wanted = self._turn_owed * MOUSE_SMOOTHING / (TURN_SPEED * TICK)
        # Rounding keeps recordings small.
        turn = round(max(-FASTEST_TURN, min(FASTEST_TURN, wanted)), 3)
        self._turn_owed -= turn * TURN_SPEED * TICK
        return turn
