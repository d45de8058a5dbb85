"""This is what is said when a level ends in a death, the close of an episode, or the victory."""

from app.model.run import Totals
from app.screens.menus.menu import FRAME_COLUMNS, Menu, fact
from core.base.clock import minutes_and_seconds
from core.base.plurals import counted
from core.catalog.advice import true_advice
from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from levels.duel import SIDES, winner
from levels.packs.pack import Pack
from widgets.base.text_panel import Line, paragraph

DEATH_COLUMNS = 38
STORY_COLUMNS = 64


class Victory(Menu):
    """This menu is wide enough for the credits, and stands on the last view of the ending."""

    DIMS = False
    NARROWEST = STORY_COLUMNS + FRAME_COLUMNS


def death_text(world: World, killer: Enemy | None) -> list[Line]:
    """Return what killed the player and, for an enemy, how to fight it."""
    if weapon := world.arsenal.get(world.player.fatal_cause):
        reach = counted(weapon.splash_radius, "cell")
        advice = f"Its blast reaches {reach}. Fire from further off."
        return [
            *paragraph(f"Caught by your own {weapon.name}.", DEATH_COLUMNS, colours.RED),
            [],
            *paragraph(advice, DEATH_COLUMNS, colours.GREY),
        ]
    if killer is None:
        # A keg counts as a hit, and so sets `hurt_at`. Harmful liquid does not.
        was_burnt = world.player.hurt_at < world.tick
        cause = "Burnt by what you stood in." if was_burnt else "Caught by a keg."
        return paragraph(cause, DEATH_COLUMNS, colours.RED)
    advice = true_advice(killer.type, killer.max_hp, world.arsenal)
    return [
        *paragraph(f"Killed by {killer.type.the_name}.", DEATH_COLUMNS, colours.RED),
        [],
        *paragraph(advice, DEATH_COLUMNS, colours.GREY),
    ]


def ending_text(pack: Pack, number: int) -> str:
    """Return what is said after a level that closes an episode or the pack. Others have nothing."""
    episode = pack.episode_of(number)
    text = episode.ending if episode and episode.last == number else ""
    if number < len(pack.texts):
        return text
    about = pack.about
    return f"{text} {about.ending}".strip() or f"You have finished {about.name}."


def victory_text(pack: Pack, totals: Totals) -> list[Line]:
    """Return the totals of the whole run, and the credits."""
    about = pack.about
    lines = [
        *paragraph(f"You have finished {about.name}.", STORY_COLUMNS, colours.AMBER),
        [],
        fact("Levels", f"{totals.levels}, in {minutes_and_seconds(totals.ticks)}"),
        fact("Kills", f"{totals.kills}"),
        fact("Secrets", f"{totals.secrets} of {totals.secrets_total}"),
        fact("HP lost", f"{totals.damage}"),
    ]
    if about.credits or about.author:
        credit = about.credits or f"Made by {about.author}"
        lines += [[], *paragraph(credit, STORY_COLUMNS, colours.GREY)]
    return lines


def duel_result(world: World) -> str:
    side = winner(world)
    if side is None:
        return "A draw"
    team = [enemy for enemy in world.enemies if enemy.side == SIDES[side]]
    hp_left = sum(enemy.hp for enemy in team)
    return f"Won by {team[0].type.the_name}, with {hp_left} HP left"
