"""Lays out a trial's report for a person: tables, the errors, and a map of the damage."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.trials import heat
from app.trials.plan import Trial
from app.trials.report import Report, Row
from app.trials.wording import interval_of, title_of, value_label
from core.base.clock import minutes_and_seconds, ticks
from core.geometry import cell_of
from core.level import Level
from core.space import tiles
from levels.problems import printable

MOST_NAMED = 3  # A row names this many of the worst dealers, killers or places.
MOST_ERRORS = 5  # This many of a lone agent's commonest errors are listed.
UNLIMITED = 10_000  # A file or a pipe takes lines this long, so that no row is folded.

_Columns = dict[str, Callable[[Row], str]]  # Each heading has a function that gives its text.


def format_summary(trial: Trial, found: Report) -> str:
    """Return the text to print, in colour if stdout is a terminal."""
    if not found["runs"]:
        return ""
    console = Console(highlight=False, markup=False, emoji=False)
    columns = console.width
    if not console.is_terminal:
        console.width = UNLIMITED
    is_ranking = len(trial.entrants) > 1
    with console.capture() as page:
        console.print(Text(title_of(trial), "bold"))
        if is_ranking:
            _print_ranking(console, trial, found)
        else:
            _print_summaries(console, trial, found)
        for line in _errors(found["runs"], 1 if is_ranking else MOST_ERRORS):
            console.print(Text(line, "red"), soft_wrap=True)
        # In endless mode, each seed has its own map. Under a ranking, a map would push it away.
        if found["hurt_at"] and not trial.is_endless and not is_ranking:
            console.print("\nWhere the player was hurt, from 1, a little, to 9, the most:")
            console.print(_heat_map(trial.level, found["hurt_at"], columns), soft_wrap=True)
    return page.get()


def _print_ranking(console: Console, trial: Trial, found: Report) -> None:
    who: _Columns = {"#": lambda row: str(row["rank"]), "agent": lambda row: row["agent"]}
    score = _score(trial)
    if trial.groups > len(trial.entrants):
        console.print(_table(found["summary"], who | _conditions(trial) | score))
        console.print(Text("\nOver all of those:", "bold"))
    console.print(_table(found["ranking"], who | score | {_losses_heading(trial): _losses}))


def _print_summaries(console: Console, trial: Trial, found: Report) -> None:
    conditions = _conditions(trial)
    dealers: _Columns = {"dealt by": lambda row: _shares(row["hurt_by"])}
    console.print(_table(found["summary"], conditions | _score(trial) | dealers))

    deadly: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for run in found["runs"]:
        if run["died_at"]:
            x, y = cell_of(run["died_at"])
            deadly[_condition_of(run)][f"({x},{y})"] += 1
    losses: _Columns = {_losses_heading(trial): _losses}
    if deadly:
        losses["killed by"] = lambda row: _commonest(row["killed_by"])
    if deadly and not trial.is_endless:
        losses["in the cells"] = lambda row: _commonest(deadly[_condition_of(row)])
    with_losses = [row for row in found["summary"] if row["wins"] < row["runs"]]
    if with_losses:
        console.print()
        console.print(_table(with_losses, conditions | losses))


def _conditions(trial: Trial) -> _Columns:
    """Return the columns that say which value and difficulty a row is for."""
    columns: _Columns = {}
    if trial.variants:
        columns[printable(trial.variants[0].subject)] = lambda row: value_label(row["sweep"])
    if len(trial.difficulties) > 1 or not trial.variants:
        columns["difficulty"] = lambda row: row["difficulty"]
    return columns


def _condition_of(row: Row) -> str:
    return f"{row['sweep']} {row['difficulty']}"


def _table(rows: list[Row], columns: _Columns) -> Table:
    table = Table(box=None, padding=(0, 2, 0, 0), pad_edge=False)
    for heading in columns:
        # A name that is too long is folded, since its end may be all that tells it from another.
        table.add_column(Text(heading), overflow="fold", no_wrap=heading in ("#", *_SCORE))
    for row in rows:
        table.add_row(*(Text(printable(text_of(row))) for text_of in columns.values()))
    return table


def _time(row: Row) -> str:
    return "-" if row["seconds"] is None else minutes_and_seconds(ticks(row["seconds"]))


_SCORE: _Columns = {
    "wins": lambda row: f"{row['wins']} of {row['runs']}",
    "95 % interval": interval_of,
    "time": _time,
    "damage": lambda row: f"{row['damage']:.1f}",
}
_REWARD: _Columns = {"reward": lambda row: f"{row['reward']:.2f}"}


def _score(trial: Trial) -> _Columns:
    """Return the columns that say how well it went. Without an exit, there are no wins to count."""
    if not trial.template.scenario:
        return _SCORE
    return _REWARD | (_SCORE if _has_exit(trial) else {"damage": _SCORE["damage"]})


def _losses_heading(trial: Trial) -> str:
    return "ended" if trial.template.scenario and not _has_exit(trial) else "lost"


def _has_exit(trial: Trial) -> bool:
    return any(tiles.EXIT in row for row in trial.level.rows)


def _losses(row: Row) -> str:
    counts = {"dead": row["deaths"], "out of time": row["timeouts"], "in error": row["errors"]}
    return ", ".join(f"{count} {how}" for how, count in counts.items() if count)


def _shares(hurt_by: Mapping[str, int]) -> str:
    """Name those who dealt the most damage, with each one's share."""
    total = sum(hurt_by.values())
    worst = Counter(hurt_by).most_common(MOST_NAMED)
    return ", ".join(f"{name} {100 * damage / total:.0f} %" for name, damage in worst)


def _commonest(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in Counter(counts).most_common(MOST_NAMED))


def _errors(runs: list[Row], most_each: int) -> list[str]:
    """Return a line for each agent's commonest errors."""
    by_agent: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for run in runs:
        if "error" in run:
            by_agent[run["agent"]][run["error"]] += 1
    return [
        f"{count} lost to {printable(error)}"
        for errors in by_agent.values()
        for error, count in errors.most_common(most_each)
    ]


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
