"""Lays out a tournament's report for a person: the table, the faults, and a match to watch."""

import shlex
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from app.commands.trial_summary import UNLIMITED
from levels.duel import SIDES
from levels.problems import printable

FIGURES = ("points", "wins", "draws", "losses", "faults")


def format_summary(found: dict[str, Any]) -> str:
    """Return the text to print, in colour if stdout is a terminal. `found` is the report."""
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = UNLIMITED
    errors = _first_errors(found["matches"])
    with console.capture() as page:
        console.print(_table(found["table"]))
        if errors:
            console.print("\nThe first fault of each:")
        for error in errors:
            console.print(Text(printable(error), "red"), soft_wrap=True)
        if command := _command_to_watch(found):
            console.print(f"\nTo watch a match:\n{printable(command)}", soft_wrap=True)
    return page.get()


def _table(rows: list[dict[str, Any]]) -> Table:
    table = Table(
        Column("", justify="right", no_wrap=True),
        Column("mod", overflow="fold"),
        *(Column(figure, justify="right", no_wrap=True) for figure in FIGURES),
        box=None,
        padding=(0, 0, 0, 2),
        pad_edge=False,
    )
    for row in rows:
        figures = [Text(str(row[figure])) for figure in FIGURES]
        if row["faults"]:
            figures[-1].stylize("red")
        table.add_row(str(row["rank"]), Text(row["mod"]), *figures)
    return table


def _first_errors(matches: list[dict[str, Any]]) -> list[str]:
    """Return each mod's first fault. An opponent's counts too, although it has no row."""
    errors: dict[str, str] = {}
    for match in matches:
        for side, error in match["errors"].items():
            errors.setdefault(match[side], error)
    return list(errors.values())


def _command_to_watch(found: dict[str, Any]) -> str | None:
    """Return the command that shows a match between the best, or None if no replay was kept."""
    ranks = {row["mod"]: row["rank"] for row in found["table"]}
    kept = [match for match in found["matches"] if match["replay"]]
    if not kept:
        return None
    best = min(kept, key=lambda match: sum(ranks.get(match[side], 0) for side in SIDES))
    words = ["hellcast", "replay", best["replay"], "--debug"]
    for side in SIDES:
        words += ["--mod", f"{side}={best[side]}"]
    return shlex.join(words)
