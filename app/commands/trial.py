"""`hellcast trial`."""

import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from app.commands import arguments
from app.commands.arguments import number
from app.commands.output import complain, write
from app.model.errors import INTERRUPTED
from app.trials import heat
from app.trials.job import Result
from app.trials.report import report
from app.trials.runner import MOST_JOBS, MOST_SECONDS, MOST_SEEDS, Trial, prepare_trial, run_trial
from core.base.clock import minutes_and_seconds, ticks
from core.catalog.difficulty import DIFFICULTIES
from core.space import tiles

MOST_DEALERS, MOST_ERRORS = 3, 5


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("level", metavar="LEVEL", help=arguments.LEVEL_HELP)
    add("--seeds", type=number(int, 1, MOST_SEEDS), default=50, metavar="N", help="runs (50)")
    add("--first-seed", type=number(int, -(2**63), 2**62), default=0, metavar="N")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, action="append", help="repeatable")
    add("--seconds", type=number(float, 0, MOST_SECONDS), default=400, metavar="S", help="(400)")
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="N", help="processes (every core)")
    add("--keep", type=Path, metavar="FOLDER", help="write a replay of each run that is lost")
    add("--json", action="store_true", help="print every run, as JSON")
    arguments.add_player_options(parser)
    arguments.add_start_options(parser)


def run(options: Namespace) -> int:
    plan = prepare_trial(
        options.level, options.seeds, options.difficulty or "normal", options.seconds,
        options.skill or "human", options.agent, getattr(options, "mod", ()), options.first_seed,
        options.god, options.armory, options.endless, options.keep,
    )  # fmt: skip
    results, code = dict[int, Result](), 0
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar, closing(run_trial(plan, options.jobs)) as finishing:
            results.update(bar.track(finishing, len(plan.jobs), description="Playing"))
    except KeyboardInterrupt:
        complain(f"hellcast: stopped after {len(results)} of {len(plan.jobs)} runs")
        code = INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    found = report(plan, results)
    write(json.dumps(found) + "\n" if options.json else _shown(plan, found, options.endless))
    return code


def _shown(plan: Trial, found: dict[str, Any], endless: bool) -> str:
    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as page:
        console.print(
            Text(f"Endless, depth {plan.level.depth}" if endless else plan.level.name, "bold")
        )
        console.print(_table(found))
        errors = Counter(run["error"] for run in found["runs"] if "error" in run)
        for error, count in errors.most_common(MOST_ERRORS):
            console.print(Text(f"{count} lost to {error}", "red"), soft_wrap=True)
        if found["hurt_at"] and not endless:  # where each seed has its own map
            console.print("\nWhere the player was hurt, from 1, a little, to 9, the most:")
            console.print(_heat_map(plan, found["hurt_at"], console.width), soft_wrap=True)
    return page.get()


def _table(found: dict[str, Any]) -> Table:
    table = Table(
        "difficulty",
        "wins",
        "95 % interval",
        "time",
        "damage",
        "dealt by",
        box=None,
        padding=(0, 2, 0, 0),
    )
    for row in found["summary"]:
        total, (low, high) = sum(row["hurt_by"].values()), row["interval"]
        dealers = list(row["hurt_by"].items())[:MOST_DEALERS]
        late = sum(
            r["outcome"] == "timeout" for r in found["runs"] if r["difficulty"] == row["difficulty"]
        )
        table.add_row(
            row["difficulty"],
            f"{row['wins']} of {row['runs']}" + f", {late} out of time" * bool(late),
            f"{100 * low:.0f} to {100 * high:.0f} %",
            "-" if row["seconds"] is None else minutes_and_seconds(ticks(row["seconds"])),
            f"{row['damage']:.1f}",
            Text(", ".join(f"{name} {100 * damage / total:.0f} %" for name, damage in dealers)),
        )
    return table


def _heat_map(plan: Trial, hurt_at: list[list[int]], width: int) -> Text:
    grades, rows, picture = heat.graded(hurt_at), plan.level.rows, Text()
    wide = 2 if 2 * len(rows[0]) <= width else 1
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if (grade := grades.get((x, y))) is not None:
                picture.append(
                    heat.GRADES[grade].ljust(wide), f"bold white on #{heat.COLOURS[grade]:06x}"
                )
            elif tile in tiles.WALLS:
                picture.append(tiles.WALL * wide, "dim")
            else:
                picture.append(tile.replace(tiles.FLOOR, " ").ljust(wide))
        picture.append("\n" * (y < len(rows) - 1))
    return picture
