"""Controls for a terminal that reports releases: a key acts for exactly as long as it is down."""

from app.terminal.reports import Key
from core.command import AXES

AIM_START, AIM_EASE_TICKS = 0.3, 12  # a turn starts slowly, so that a tap is fine enough to aim
SPRINT_TURN = 1.5


class HeldKeys:
    def __init__(self) -> None:
        self._down: dict[str, str] = {}  # key to action
        self._unseen: set[str] = set()  # pressed since the last tick: the briefest tap counts
        self._ticks_held: dict[str, int] = {}

    def press(self, key: Key, action: str) -> None:
        self._down[key.identity] = action
        if key.kind == "press":
            self._unseen.add(action)

    def release(self, key: Key) -> None:
        self._down.pop(key.identity, None)

    def strengths(self) -> dict[str, float]:
        active, self._unseen = self._unseen.union(self._down.values()), set()
        self._ticks_held = {action: self._ticks_held.get(action, 0) + 1 for action in active}
        strengths = dict.fromkeys(sorted(active), 1.0)
        for action, held in self._ticks_held.items():
            if action in AXES and AXES[action][0] in ("turn", "look"):
                eased = min(1.0, AIM_START + (1 - AIM_START) * held / AIM_EASE_TICKS)
                strengths[action] = eased * (SPRINT_TURN if "sprint" in active else 1.0)
        return strengths
