"""The terminal's answers to the questions in `modes` become reports here."""

import re

from app.terminal.reports import Answer, Reply, Report

SIXEL_FEATURE = 4  # A terminal with sixel lists this among its attributes.
RELEASES_FLAG = 2  # The kitty keyboard protocol has this flag set if it reports releases.
SYNC_MODE = 2026
WINDOWS_INPUT_MODE = 9001
MODE_IS_ON = 1  # Any other state than these two means that a mode is unknown, or cannot change.
MODE_IS_OFF = 2
# An answer about sixel starts with what it is about, and then 0 for success.
SIXEL_COLOURS = (1, 0)
SIXEL_LIMIT = (2, 0)
_ACCEPTED_IMAGE = re.compile(r"i=(\d{1,7})[^;]*;OK")


def device_reports(numbers: tuple[int, ...]) -> list[Report]:
    """Read the device's attributes, which are its model and then its features."""
    if SIXEL_FEATURE in numbers[1:]:
        return [Answer("sixel"), Reply("device")]
    return [Reply("device")]


def sixel_reports(numbers: tuple[int, ...]) -> list[Report]:
    if numbers[:2] == SIXEL_COLOURS:
        return [Answer("sixel colours", numbers[2:])]
    if numbers[:2] == SIXEL_LIMIT:
        return [Answer("sixel limit", numbers[2:])]
    return []


def mode_reports(mode: int, state: int) -> list[Report]:
    """Read the answer to a question about the state of a mode."""
    if state not in (MODE_IS_ON, MODE_IS_OFF):
        return []
    if mode == SYNC_MODE:
        return [Reply("sync")]
    if mode == WINDOWS_INPUT_MODE and state == MODE_IS_ON:
        return [Answer("windows"), Reply("releases")]
    if mode == WINDOWS_INPUT_MODE:
        return [Answer("windows")]
    return []


def image_reports(verdict: str) -> list[Report]:
    """Read the terminal's verdict on a trial image. A refusal is as good as no answer."""
    accepted = _ACCEPTED_IMAGE.fullmatch(verdict)
    return [Answer("kitty", (int(accepted[1]),))] if accepted else []
