"""Nothing that a player has earned is thrown away unasked."""

import pytest

from app.model.run import new_run
from app.play.places import Title
from app.storage.saves import write_autosave, write_quick_save
from levels.campaign import campaign_level
from tests.app.piloting import playing, showing
from tests.drawn import draw, drawn_level, enemy, hall


def files(home):
    return {path.name: path.read_bytes() for path in (home / "saves").iterdir()}


async def test_loading_an_older_quick_save_writes_nothing(home):
    world = draw(hall())
    run = new_run("campaign", world.level)
    for world.tick, write in ((10, write_quick_save), (500, write_autosave)):
        write(run, world)
    before = files(home)
    async with showing(Title()) as game:
        await game.choose("Load")
        await game.choose("Quick save")
        assert game.world.tick == 10
        game.app.save_and_quit()
    assert files(home) == before


async def test_a_restart_asks_first_and_can_be_undone():
    async with playing(drawn_level(hall())) as game:
        world = game.world
        for answer in ("No", "Restart"):
            assert game.app.screen_stack[1].world is world
            if answer == "No":
                await game.press("escape")
            await game.choose("Restart level")
            await game.choose(answer)
        assert game.world is not world
        await game.press("escape")
        await game.choose("Undo the restart")
        assert game.world is world


async def test_another_game_s_quick_save_is_named_before_it_loads():
    level = campaign_level(12)
    run = new_run("campaign", level, number=12)
    write_quick_save(run, run.begin(level))
    async with playing(drawn_level(hall(), name="Mine")) as game:
        await game.press("f9")
        assert "Level 12: Hall of the Gorgon, at 0:00" in " ".join(game.text.split())
        await game.press("enter")
        assert game.world.level.name == "Mine"

        await game.press("escape")
        assert "Load another game's quick save" in "\n".join(game.lines)
        await game.press("escape")
        game.world.outcome = "dead"
        await game.wait(400)
        menu = "\n".join(game.lines).lower()
        assert "try again" in menu
        assert "quick" not in menu


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_continue_says_the_whole_of_where_it_leads(size):
    level = campaign_level(12)
    run = new_run("campaign", level, number=12)
    write_autosave(run, run.begin(level))
    async with showing(Title(), size) as game:
        row = next(line for line in game.lines if "Continue" in line)
        assert "Level 12: Hall of the Gorgon, at 0:00" in row
        assert game.screen.box.region.right < 0.4 * size[0]
        await game.press("down", ticks=6)
        assert "at 0:00" not in game.text


@pytest.mark.parametrize(
    ("keys", "scored"), [("f", True), ("--", False), ("mm", False), ("..", False), ("[[", False)]
)
async def test_looking_keeps_the_score_and_help_gives_it_up(keys, scored):
    async with playing(drawn_level(hall()), (160, 45), debug=True) as game:
        await game.press(*keys, ticks=60)
        assert game.screen.session.run.scored == scored
        assert ("sets no score" in game.text) != scored


async def test_the_inspector_forgets_the_last_level_s_enemy():
    level = drawn_level("#X#####\n#@...b#\n#######", b=enemy("baron"), chase=0)
    async with playing(level, (160, 45), mode="campaign", number=4) as game:
        assert "baron" in game.screen.panels.card.text
        game.world.outcome = "exit"
        await game.wait()
        await game.choose("Next level")
        assert "baron" not in game.screen.panels.card.text
