from app.play.watched_bot import WatchedBot
from core.bot import PERFECT, Bot
from core.simulation import step
from tests.drawn import draw, enemy, hall


def commands_of(player):
    world = draw(hall(), enemies=[enemy("demon", (12.5, 2.5))])
    commands = []
    for _ in range(90):
        commands.append(player.command(world))
        step(world, commands[-1])
    return commands


def test_it_plays_as_the_bot_does_and_afresh_after_a_rewind():
    watched = WatchedBot(3, PERFECT)
    expected = commands_of(Bot(3, PERFECT))
    assert any(command.fire for command in expected)
    assert commands_of(watched) == expected
    assert commands_of(watched) == expected
