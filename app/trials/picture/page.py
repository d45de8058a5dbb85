"""Lays out a trial's picture: a title, a card for each difficulty and swept value, and the key."""

import io
import math
from collections import Counter
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from app.trials.picture import style
from app.trials.picture.floor_plan import FloorPlan
from app.trials.picture.legend import draw_legend
from app.trials.picture.style import fitted, font
from app.trials.plan import Trial
from app.trials.report import Report, Row, summarize
from app.trials.wording import interval_of, title_of, value_label
from core.geometry import Cell
from levels.problems import printable

# These sizes are in pixels.
MARGIN = 32
GAP = 16  # It lies between cards, and inside their edges.
TITLE_HEIGHT = 84
CARD_HEADING = 116
NARROWEST_MAP = 380  # A card's words need this much.
NARROWEST_PAGE = 760
MAPS_WIDTH = 1700  # A row of maps is about this wide, if their cells stay between these two sizes.
LARGEST_CELL = 44
SMALLEST_CELL = 10
TALLEST_MAP = 900
MOST_MAP_PIXELS = 30_000_000  # Cells shrink further if all the maps would take more.
SLIDE_SHAPE = 16 / 9


@dataclass
class _Card:
    """The runs of one difficulty and swept value, by all the agents together."""

    runs: list[Row] = field(default_factory=list)
    damage_at: Counter[Cell] = field(default_factory=Counter)

    @property
    def worst(self) -> float:
        return max(self.damage_at.values(), default=0) / len(self.runs)


def trial_png(trial: Trial, found: Report) -> bytes:
    """Return the picture of a trial that has at least one run. All its maps share one scale."""
    cards = _cards(trial, found)
    columns = _columns(trial, len(cards))
    plan = FloorPlan(trial.level, _cell_size(trial, columns, len(cards)))
    killers = list(summarize(found["runs"])["killed_by"])
    worst = max(card.worst for card in cards.values())

    card_width = max(plan.width, NARROWEST_MAP) + 2 * GAP
    card_height = CARD_HEADING + plan.height + GAP
    width = max(NARROWEST_PAGE, columns * (card_width + GAP) - GAP)
    card_width = (width + GAP) // columns - GAP
    legend = draw_legend(trial.level, plan, killers, worst, width)
    legend_top = MARGIN + TITLE_HEIGHT + math.ceil(len(cards) / columns) * (card_height + GAP)
    page = Image.new("RGB", (width + 2 * MARGIN, legend_top + legend.height + GAP), style.PAPER)
    _draw_title(ImageDraw.Draw(page), trial, found, width)
    for number, (label, card) in enumerate(cards.items()):
        image = Image.new("RGB", (card_width, card_height), style.CARD)
        _draw_heading(ImageDraw.Draw(image), label, summarize(card.runs), card_width - 2 * GAP)
        chart = _draw_map(plan, card, killers, worst)
        image.paste(chart, ((card_width - plan.width) // 2, CARD_HEADING))
        row, column = divmod(number, columns)
        left = MARGIN + column * (card_width + GAP)
        page.paste(image, (left, MARGIN + TITLE_HEIGHT + row * (card_height + GAP)))
    page.paste(legend, (MARGIN, legend_top))
    file = io.BytesIO()
    page.save(file, "PNG")
    return file.getvalue()


def _cards(trial: Trial, found: Report) -> dict[str, _Card]:
    """Return the cards that have runs, by their labels, with each difficulty's together."""
    values = [variant.value for variant in trial.variants] or [None]
    cards = {
        _label(trial, {"difficulty": difficulty, "sweep": value}): _Card()
        for difficulty in trial.difficulties
        for value in values
    }
    for run in found["runs"]:
        cards[_label(trial, run)].runs.append(run)
    for summary in found["summary"]:
        card = cards[_label(trial, summary)]
        card.damage_at.update({(x, y): damage for x, y, damage in summary["hurt_at"]})
    return {label: card for label, card in cards.items() if card.runs}


def _label(trial: Trial, row: Row) -> str:
    if not trial.variants:
        return str(row["difficulty"])
    subject = printable(trial.variants[0].subject)
    return f"{subject} = {value_label(row['sweep'])}, {row['difficulty']}"


def _columns(trial: Trial, count: int) -> int:
    """Give each difficulty a row of the sweep, or else come as near as can be to a slide."""
    if len(trial.variants) > 1 and len(trial.difficulties) > 1:
        return min(count, len(trial.variants))
    map_shape = len(trial.level.rows[0]) / len(trial.level.rows)
    card_shape = 1 / (1 / map_shape + CARD_HEADING / NARROWEST_MAP)

    def misfit(columns: int) -> float:
        rows = math.ceil(count / columns)
        empty = rows * columns - count
        return abs(math.log(card_shape * columns / rows / SLIDE_SHAPE)) + empty / columns

    return min(range(1, count + 1), key=misfit)


def _cell_size(trial: Trial, columns: int, count: int) -> int:
    across = len(trial.level.rows[0])
    down = len(trial.level.rows)
    map_width = max(NARROWEST_MAP, MAPS_WIDTH // columns)
    wanted = max(SMALLEST_CELL, min(LARGEST_CELL, map_width // across, TALLEST_MAP // down))
    return max(1, min(wanted, math.isqrt(MOST_MAP_PIXELS // (across * down * count))))


def _draw_title(pen: ImageDraw.ImageDraw, trial: Trial, found: Report, width: int) -> None:
    agents = [entrant.source.name for entrant in trial.entrants if entrant.source]
    if len(agents) > 1:
        player = f"{len(agents)} agents together"
    else:
        player = agents[0] if agents else f"the bot, with {trial.template.skill} skill"
    first = trial.seeds[0]
    seeds = f"seeds {first} to {trial.seeds[-1]}" if len(trial.seeds) > 1 else f"seed {first}"
    about = f"Deaths and damage on {seeds}, played by {player}"
    if trial.template.tunings:
        about += f"; tuned {printable(', '.join(trial.template.tunings))}"
    if len(found["runs"]) < len(trial):
        about = f"Stopped after {len(found['runs'])} of {len(trial)} runs. {about}"
    large = font(32, bold=True)
    pen.text((MARGIN, MARGIN - 4), fitted(title_of(trial), large, width), style.INK, large)
    pen.text((MARGIN, MARGIN + 42), fitted(about, font(18), width), style.FAINT_INK, font(18))


def _draw_heading(pen: ImageDraw.ImageDraw, label: str, summary: Row, width: int) -> None:
    """Write the label and the wins, over a bar that shows their share inside its interval."""
    bold = font(20, bold=True)
    pen.text((GAP, 12), fitted(label, bold, width), style.INK, bold)
    wins = f"{summary['wins']} of {summary['runs']} won (95 % interval: {interval_of(summary)})"
    pen.text((GAP, 42), fitted(wins, font(16), width), style.INK, font(16))
    low, high = summary["interval"]
    pen.rectangle((GAP, 70, GAP + width, 75), style.TRACK)
    pen.rectangle((GAP + low * width, 70, GAP + high * width, 75), style.DARK_GREEN)
    share = GAP + width * summary["wins"] / summary["runs"]
    pen.rectangle((share - 2, 66, share + 2, 79), style.GREEN)
    killers = [f"{printable(name)} {count}" for name, count in summary["killed_by"].items()]
    deaths = f"Killed by {', '.join(killers)}" if killers else "No deaths"
    if summary["timeouts"]:
        deaths += f"; {summary['timeouts']} out of time"
    if summary["errors"]:
        deaths += f"; {summary['errors']} in error"
    pen.text((GAP, 86), fitted(deaths, font(16), width), style.FAINT_INK, font(16))


def _draw_map(plan: FloorPlan, card: _Card, killers: list[str], worst: float) -> Image.Image:
    damage = {cell: total / len(card.runs) / worst for cell, total in card.damage_at.items()}
    dead = [run for run in card.runs if run["died_at"]]
    return plan.draw(damage, [(run["died_at"], killers.index(run["killed_by"])) for run in dead])
