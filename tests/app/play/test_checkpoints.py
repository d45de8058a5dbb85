"""A trigger's `checkpoint` saves the game, and a retry starts from there."""

from app.model.run import new_run
from app.play.session import Session
from app.storage.saves import find_saves
from core.command import Command
from tests.app.piloting import playing
from tests.drawn import drawn_level, enemy

LEVEL = drawn_level(
    "@.........",
    areas=[{"name": "door", "from": (2, 0), "to": (2, 0)}],
    enemies=[enemy("cyber", (6.5, 0.5), "aware", tag="boss", waiting=True)],
    triggers=[{"when": {"enter": "door"}, "spawn": "boss", "checkpoint": True}],
)


def walked_to_death():
    session = Session.starting(new_run("custom", LEVEL), LEVEL)
    assert session.checkpoint is None
    while session.world.outcome == "playing":
        session.play(Command(forward=1))
    return session


def test_every_retry_starts_at_the_checkpoint_and_plays_the_same():
    session = walked_to_death()
    died_at = session.world.tick
    for _ in range(2):
        session.retry_from(session.checkpoint)
        assert (int(session.world.player.at[0]), session.is_scored) == (2, True)
        while session.world.outcome == "playing":
            session.play(Command(forward=1))
        assert session.world.tick == died_at


def test_it_is_saved_and_outlasts_quitting():
    tick = walked_to_death().checkpoint.world.tick
    (save,), _ = find_saves()
    assert Session(save.run, save.world, loaded=True).checkpoint.world.tick == tick


def test_starting_the_level_again_forgets_it_and_undoing_that_brings_it_back():
    session = walked_to_death()
    session.retry_from(session.checkpoint)
    session.retry()
    assert (session.world.tick, session.checkpoint) == (0, None)
    session.undo()
    assert session.checkpoint is not None


async def test_the_death_menu_offers_the_checkpoint_first():
    async with playing(LEVEL) as game:
        session = game.screen.session
        while session.world.outcome == "playing":
            session.play(Command(forward=1))
        for _ in range(8):
            await game.wait(30)
        labels = [option.prompt.plain for option in game.screen.options.options]
        assert "from the checkpoint at 0:00" in labels[0]
        await game.choose("Try again")
        assert int(game.world.player.at[0]) == 2
