"""What is said when a level ends: the summary, a death, or the victory."""

from app.model.run import Run
from app.play.progress import Finish
from app.screens.menus.menu import fact
from core.base.clock import minutes_and_seconds, ticks
from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from levels.duel import SIDES, winner
from widgets.base.text_panel import Line, Span, paragraph

WIDTH = 44
VICTORY = (
    "The Snake lies still, and the sand closes over the last of them. All fifteen levels are "
    "behind you. Endless mode has no last one."
)


def summary(run: Run, world: World, finish: Finish) -> list[Line]:
    result = finish.summary
    if not finish.recorded:
        best = "could not be saved" if run.scored else "not recorded: this run had help"
    elif finish.to_beat:
        best = f"{minutes_and_seconds(finish.to_beat.ticks)}, rank {finish.to_beat.rank}"
    else:
        best = "this is your best time"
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


def obituary(world: World, killer: Enemy | None) -> list[Line]:
    if killer is None:
        waded = world.tick - world.player.hurt_at > 0
        return [[Span("Burnt by what you stood in." if waded else "Caught by a keg.", colours.RED)]]
    kind = killer.type
    return [
        [Span(f"Killed by {kind.the_name}.", colours.RED)],
        [],
        *paragraph(kind.advice, WIDTH, colours.GREY),
    ]


def victory() -> list[Line]:
    return paragraph(VICTORY, WIDTH)


def duel_result(world: World) -> str:
    if (side := winner(world)) is None:
        return "A draw"
    team = [enemy for enemy in world.enemies if enemy.side == SIDES[side]]
    return f"Won by {team[0].type.the_name}, with {sum(enemy.hp for enemy in team)} HP left"
