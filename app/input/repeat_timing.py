"""Learns how this keyboard repeats, and so tells a repeat from a fresh press."""

FASTEST_TAPS = 0.11  # seconds; two reports of a key closer than this are the keyboard repeating
DELAYS = (0.15, 1.0)  # the pause before the first repeat is somewhere in here


class RepeatTiming:
    def __init__(self) -> None:
        self.delay = 0.66  # X11's default, the longest in common use
        self.interval = 0.04
        self._action, self._at = "", 0.0
        self._repeating = False
        self._maybe_delay = 0.0

    @property
    def first_wait(self) -> float:
        """How long a held key stays silent after its first report, with some slack."""
        return self.delay + 0.06

    @property
    def repeat_wait(self) -> float:
        return 2 * self.interval + 0.03

    def is_repeat(self, action: str, now: float) -> bool:
        gap = now - self._at if action == self._action else float("inf")
        repeating = gap < FASTEST_TAPS
        if repeating:
            self.interval += (max(0.025, gap) - self.interval) * 0.2
            if DELAYS[0] <= self._maybe_delay <= DELAYS[1]:
                self.delay = self._maybe_delay
        # A gap in the middle of a run of repeats is the network, not the delay.
        self._maybe_delay = 0.0 if repeating or self._repeating else gap
        self._action, self._at, self._repeating = action, now, repeating
        return repeating
