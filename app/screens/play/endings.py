"""What is said when a level ends: a death, the close of an episode, or the victory."""

from app.model.run import Totals
from app.screens.menus.menu import Menu, fact
from core.base.clock import minutes_and_seconds
from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from levels.duel import SIDES, winner
from levels.packs.pack import Pack
from widgets.base.text_panel import Line, Span, paragraph

WIDTH, STORY_WIDTH = 44, 64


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


def interlude(pack: Pack, number: int) -> list[Line]:
    """Nothing, unless that level ends an episode which has something to say."""
    episode, following = pack.episode_of(number), pack.episode_of(number + 1)
    if not (episode and episode.last == number and episode.ending):
        return []
    ahead = [[], [Span(f"Next: {following.name}", colours.AMBER)]] if following else []
    return [*paragraph(episode.ending, STORY_WIDTH), *ahead]


def victory(pack: Pack, totals: Totals) -> list[Line]:
    about = pack.about
    credit = about.credits or f"Made by {about.author}" * bool(about.author)
    return [
        *paragraph(about.ending or f"You have finished {about.name}.", STORY_WIDTH),
        [],
        fact("Levels", f"{totals.levels}, in {minutes_and_seconds(totals.ticks)}"),
        fact("Kills", f"{totals.kills}"),
        fact("Secrets", f"{totals.secrets} of {totals.secrets_total}"),
        fact("HP lost", f"{totals.damage}"),
        *([[], *paragraph(credit, STORY_WIDTH, colours.GREY)] if credit else []),
    ]


class Story(Menu):
    NARROWEST = STORY_WIDTH + 4


def duel_result(world: World) -> str:
    if (side := winner(world)) is None:
        return "A draw"
    team = [enemy for enemy in world.enemies if enemy.side == SIDES[side]]
    return f"Won by {team[0].type.the_name}, with {sum(enemy.hp for enemy in team)} HP left"
