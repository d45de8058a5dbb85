"""Controls for a terminal that reports releases: a key acts for exactly as long as it is down."""

from app.terminal.reports import Key
from core.command import AXES

# A turn starts at this share of full speed and reaches it after so many ticks, so that a tap is
# fine enough to aim with.
AIM_START = 0.3
AIM_EASE_TICKS = 12
# Sprinting multiplies the speed of a turn by this.
SPRINT_TURN = 1.5


class HeldKeys:
    def __init__(self) -> None:
        self._action_of_key: dict[str, str] = {}
        # These were pressed since the last tick, so that even the briefest tap counts.
        self._newly_pressed: set[str] = set()
        self._ticks_held: dict[str, int] = {}

    def press(self, key: Key, action: str) -> None:
        self._action_of_key[key.identity] = action
        if key.kind == "press":
            self._newly_pressed.add(action)

    def release(self, key: Key) -> None:
        self._action_of_key.pop(key.identity, None)

    def strengths(self) -> dict[str, float]:
        """Return how strongly each action is asked for in this tick. Call it once a tick."""
        active = self._newly_pressed.union(self._action_of_key.values())
        self._newly_pressed = set()
        self._ticks_held = {action: self._ticks_held.get(action, 0) + 1 for action in active}
        aim_speed = SPRINT_TURN if "sprint" in active else 1.0
        strengths = {}
        for action in sorted(active):
            if action in AXES and AXES[action][0] in ("turn", "look"):
                gained = (1 - AIM_START) * self._ticks_held[action] / AIM_EASE_TICKS
                strengths[action] = min(1.0, AIM_START + gained) * aim_speed
            else:
                strengths[action] = 1.0
        return strengths
