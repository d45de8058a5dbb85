"""Tells a held key from a fresh press, so that a key held in play does not choose in a menu."""

from app.input.repeat_timing import FASTEST_TAP_SECONDS, LONGEST_DELAY_SECONDS
from app.terminal.reports import Key


class RepeatDetector:
    """Judges the latest key: `is_held` if it surely repeats, and `may_be_held` if it might."""

    def __init__(self) -> None:
        self.is_held = False
        self.may_be_held = False
        self._last_name = ""
        self._last_time = 0.0

    def note(self, key: Key, now: float) -> None:
        """Judge a press or a repeat that has just arrived."""
        is_same_key = key.name == self._last_name
        gap = now - self._last_time
        is_too_quick_for_a_tap = is_same_key and gap < FASTEST_TAP_SECONDS
        self.is_held = key.kind == "repeat" or is_too_quick_for_a_tap
        # Without releases, the first repeat comes after a pause and looks like a second press.
        may_be_first_repeat = is_same_key and gap < LONGEST_DELAY_SECONDS and not key.lasting
        self.may_be_held = self.is_held or may_be_first_repeat
        self._last_name = key.name
        self._last_time = now
