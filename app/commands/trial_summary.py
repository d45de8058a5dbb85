"""Lays out a trial's report for a person: a table, the errors, and a map of the damage."""

from collections import Counter
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.trials import heat
from core.base.clock import minutes_and_seconds, ticks
from core.level import Level
from core.space import tiles
from levels.problems import printable

MOST_DEALERS = 3  # The table names this many of those who dealt the most damage.
MOST_ERRORS = 5  # This many of the commonest errors are listed.
HEADINGS = ("difficulty", "wins", "95 % interval", "time", "damage", "dealt by")


def format_summary(level: Level, found: dict[str, Any], *, endless: bool) -> str:
    """Return the text to print, in colour if stdout is a terminal. `found` is the report."""
    title = f"Endless, depth {level.depth}" if endless else printable(level.name)
    errors = Counter(run["error"] for run in found["runs"] if "error" in run)
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as page:
        console.print(Text(title, "bold"))
        console.print(_table(found))
        for error, count in errors.most_common(MOST_ERRORS):
            console.print(Text(f"{count} lost to {printable(error)}", "red"), soft_wrap=True)
        if found["hurt_at"] and not endless:  # In endless mode, each seed has its own map.
            console.print("\nWhere the player was hurt, from 1, a little, to 9, the most:")
            console.print(_heat_map(level, found["hurt_at"], console.width), soft_wrap=True)
    return page.get()


def _table(found: dict[str, Any]) -> Table:
    timeouts = Counter(run["difficulty"] for run in found["runs"] if run["outcome"] == "timeout")
    table = Table(*HEADINGS, box=None, padding=(0, 2, 0, 0))
    for summary in found["summary"]:
        difficulty = summary["difficulty"]
        wins = f"{summary['wins']} of {summary['runs']}"
        if timeouts[difficulty]:
            wins += f", {timeouts[difficulty]} out of time"
        low, high = summary["interval"]
        seconds = summary["seconds"]
        table.add_row(
            difficulty,
            wins,
            f"{100 * low:.0f} to {100 * high:.0f} %",
            "-" if seconds is None else minutes_and_seconds(ticks(seconds)),
            f"{summary['damage']:.1f}",
            Text(_dealers(summary["hurt_by"])),
        )
    return table


def _dealers(hurt_by: dict[str, int]) -> str:
    """Name those who dealt the most damage, with each one's share."""
    total = sum(hurt_by.values())
    worst = Counter(hurt_by).most_common(MOST_DEALERS)
    return ", ".join(f"{printable(name)} {100 * damage / total:.0f} %" for name, damage in worst)


def _heat_map(level: Level, hurt_at: list[list[int]], columns: int) -> Text:
    grades = heat.graded(hurt_at)
    # Two columns make a cell look square, where there is room for them.
    cell_width = 2 if 2 * len(level.rows[0]) <= columns else 1
    lines = []
    for y, row in enumerate(level.rows):
        line = Text()
        for x, tile in enumerate(row):
            if (x, y) in grades:
                grade = grades[x, y]
                style = f"bold white on #{heat.COLOURS[grade]:06x}"
                line.append(heat.GRADES[grade].ljust(cell_width), style)
            elif tile in tiles.WALLS:
                line.append(tiles.WALL * cell_width, "dim")
            else:
                line.append(tile.replace(tiles.FLOOR, " ").ljust(cell_width))
        lines.append(line)
    return Text("\n").join(lines)
