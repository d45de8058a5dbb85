"""What is said when a level ends: the summary, a death, or the victory."""

from app.model.run import Run
from app.screens.menus.menu import fact
from app.storage.files import StorageError
from app.storage.scores import record_score
from core.base.clock import minutes_and_seconds, ticks
from core.bot.rank import summarise
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph

WIDTH = 44
VICTORY = (
    "The Snake lies still, and the sand closes over the last of them. All fifteen levels are "
    "behind you. Endless mode has no last one."
)


def summary(run: Run, world: World, notices: list[str]) -> list[Line]:
    """Also records the score. What goes wrong with that is added to `notices`."""
    result = summarise(world)
    best = "not recorded: this run had help"
    if run.scored and not world.staged:
        try:
            before, passed_over = record_score(run.score_key(world.level), run.difficulty, result)
        except StorageError as error:
            best, passed_over = "could not be saved", [str(error)]
        else:
            beaten = before is None or result.ticks < before.ticks
            best = (
                "this is your best time"
                if beaten or not before
                else f"{minutes_and_seconds(before.ticks)}, rank {before.rank}"
            )
        notices += passed_over
    par = minutes_and_seconds(ticks(world.level.par))
    return [
        [Span(run.title(world.level), colours.AMBER)],
        [],
        fact("Kills", f"{result.kills}" + ("" if world.level.respawn else f" of {result.enemies}")),
        fact("Accuracy", f"{result.accuracy:.0%}" if world.tally.shots else "no shots"),
        fact("Secrets", f"{result.secrets} of {result.secrets_total}"),
        fact("Time", f"{minutes_and_seconds(result.ticks)} (par {par})"),
        fact("Rank", result.rank, colours.YELLOW),
        fact("Best", best),
    ]


def obituary(world: World, killer: int | None) -> list[Line]:
    if killer is None:
        return []
    kind = world.enemies[killer].type
    return [
        [Span(f"Killed by {kind.the_name}.", colours.RED)],
        [],
        *paragraph(kind.advice, WIDTH, colours.GREY),
    ]


def victory() -> list[Line]:
    return paragraph(VICTORY, WIDTH)
