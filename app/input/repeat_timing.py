"""Learns how this keyboard repeats, and so tells a repeat from a fresh press."""

import math

# Nobody taps faster than this, so two reports of a key that are closer are the keyboard repeating.
FASTEST_TAP_SECONDS = 0.11
# A keyboard's pause before its first repeat lies between these.
SHORTEST_DELAY_SECONDS = 0.15
LONGEST_DELAY_SECONDS = 1.0
# Reports that arrive in a bunch are counted as this far apart.
SHORTEST_INTERVAL_SECONDS = 0.025
# Each repeat moves the learnt interval this share of the way to its own gap.
LEARNING_RATE = 0.2
# A report may come this much later than expected before its key counts as released.
DELAY_SLACK_SECONDS = 0.06
INTERVAL_SLACK_SECONDS = 0.03


class RepeatTiming:
    """`delay` is the seconds before a held key first repeats; `interval` is those between two."""

    def __init__(self) -> None:
        # The first guess is X11's default, which is the longest delay in common use.
        self.delay = 0.66
        self.interval = 0.04
        self._last_action = ""
        self._last_time = 0.0
        self._was_repeating = False
        # This is the gap before the last report. It was the delay if repeats turn out to follow.
        self._possible_delay = 0.0

    @property
    def first_wait(self) -> float:
        """Return the longest that a held key stays silent after its first report."""
        return self.delay + DELAY_SLACK_SECONDS

    @property
    def repeat_wait(self) -> float:
        """Return the longest that a repeating key stays silent, even if one report is lost."""
        return 2 * self.interval + INTERVAL_SLACK_SECONDS

    def is_repeat(self, action: str, now: float) -> bool:
        """Return whether a report that has just arrived is a repeat, and learn from it."""
        gap = now - self._last_time if action == self._last_action else math.inf
        repeating = gap < FASTEST_TAP_SECONDS
        if repeating:
            self._learn(gap)
        # A gap in the middle of a run of repeats is the network, not the delay.
        self._possible_delay = 0.0 if repeating or self._was_repeating else gap
        self._last_action = action
        self._last_time = now
        self._was_repeating = repeating
        return repeating

    def _learn(self, gap: float) -> None:
        interval = max(SHORTEST_INTERVAL_SECONDS, gap)
        self.interval += (interval - self.interval) * LEARNING_RATE
        if SHORTEST_DELAY_SECONDS <= self._possible_delay <= LONGEST_DELAY_SECONDS:
            self.delay = self._possible_delay
