"""Lays out a trial's report as rows for a spreadsheet."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from app.storage.spreadsheet import Field, write_csv
from app.trials.report import Report

_GROUP = ("agent", "sweep", "difficulty")
RUN_COLUMNS = (
    *_GROUP,
    *("seed", "outcome", "seconds", "damage", "kills"),
    *("died_at_x", "died_at_y", "killed_by", "hurt_by", "error"),
)
SUMMARY_COLUMNS = (
    "rank",
    *_GROUP,
    *("runs", "wins", "interval_low", "interval_high", "seconds", "damage"),
    *("deaths", "timeouts", "errors", "killed_by", "hurt_by"),
)


def write_runs(path: Path, found: Report) -> None:
    columns = _with_reward(RUN_COLUMNS, found)
    rows = []
    for run in found["runs"]:
        x, y = run["died_at"] or (None, None)
        rows.append(_row(run | {"died_at_x": x, "died_at_y": y}, columns))
    write_csv(path, columns, rows)


def write_summary(path: Path, found: Report) -> None:
    columns = _with_reward(SUMMARY_COLUMNS, found)
    rows = []
    for summary in found["summary"]:
        low, high = summary["interval"]
        rows.append(_row(summary | {"interval_low": low, "interval_high": high}, columns))
    write_csv(path, columns, rows)


def _with_reward(columns: tuple[str, ...], found: Report) -> tuple[str, ...]:
    """Add a column for the reward, which only a scenario's runs have."""
    return (*columns, "reward") if any("reward" in run for run in found["runs"]) else columns


def _row(record: Mapping[str, Any], columns: tuple[str, ...]) -> list[Field]:
    return [_field(record.get(column)) for column in columns]


def _field(value: Any) -> Field:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {count}" for name, count in value.items())
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    field: Field = value
    return field
