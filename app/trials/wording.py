"""Puts into words what both a trial's tables and its picture say."""

import json
from typing import Any

from app.trials.plan import Trial
from app.trials.report import Row
from levels.problems import printable


def title_of(trial: Trial) -> str:
    if trial.is_endless:
        return f"Endless, depth {trial.level.depth}"
    return printable(trial.level.name)


def value_label(value: Any) -> str:
    """Return a swept value as a level file would have it, but with no quotes round a word."""
    if isinstance(value, str):
        return printable(value) or "none"
    return printable(json.dumps(value, ensure_ascii=False))


def interval_of(summary: Row) -> str:
    low, high = summary["interval"]
    return f"{100 * low:.0f} to {100 * high:.0f} %"
