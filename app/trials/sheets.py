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
    rows = []
    for run in found["runs"]:
        x, y = run["died_at"] or (None, None)
        rows.append(_row(run | {"died_at_x": x, "died_at_y": y}, RUN_COLUMNS))
    write_csv(path, RUN_COLUMNS, rows)


def write_summary(path: Path, found: Report) -> None:
    rows = []
    for summary in found["summary"]:
        low, high = summary["interval"]
        rows.append(_row(summary | {"interval_low": low, "interval_high": high}, SUMMARY_COLUMNS))
    write_csv(path, SUMMARY_COLUMNS, rows)


def _row(record: Mapping[str, Any], columns: tuple[str, ...]) -> list[Field]:
    return [_field(record.get(column)) for column in columns]


def _field(value: Any) -> Field:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {count}" for name, count in value.items())
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    field: Field = value
    return field
