import pickle

import pytest

from core import bot as built_in
from core.history.trace import trace_line
from core.simulation import new_world, step
from hellcast import Bot, Command, Game, HellcastError
from levels.reader import read_level
from tests.drawn import enemy, level_text

ROOM = """
    ##########
    #@.......#
    #......i.X
    ##########
"""


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "room.toml"
    file.write_text(level_text(ROOM, i=enemy("imp", state="aware"), exit="clear"))
    return file


def finish(game, bot):
    for _ in range(1200):
        game.step(bot.command(game))
    return game.state()


@pytest.mark.parametrize("skill", ["perfect", "human"])
def test_it_plays_as_the_built_in_bot_does(path, skill):
    world = new_world(read_level(path), seed=3)
    inner = built_in.Bot(3, built_in.SKILLS[skill])
    while world.outcome == "playing" and world.tick < 1200:
        step(world, inner.command(world))
    assert world.outcome == "exit"
    assert finish(Game(path, seed=3), Bot(skill, seed=3)) == trace_line(world, [])


def test_asking_twice_or_about_other_games_changes_nothing(path):
    alone = finish(Game(path), Bot("human"))
    game, bot = Game(path), Bot("human")
    for _ in range(30):
        assert bot.command(game) == bot.command(game)
        game.step(bot.command(game))
    assert finish(game.copy(), bot)["outcome"] == "exit"
    assert finish(Game(path), bot) == alone
    assert finish(game, bot) == alone
    assert bot.command(game) == Command()


def test_a_bot_that_has_played_can_be_pickled(path):
    game, bot = Game(path), Bot("human", seed=4)
    bot.command(game)
    assert repr(pickle.loads(pickle.dumps(bot))) == "Bot(skill='human', seed=4)"


def test_bad_arguments_say_what_to_give(path):
    with pytest.raises(HellcastError, match="human, perfect"):
        Bot("godlike")
    with pytest.raises(TypeError, match="seed"):
        Bot(seed="7")
    with pytest.raises(TypeError, match=r"give the hellcast\.Game itself"):
        Bot().command(Game(path).observe())
