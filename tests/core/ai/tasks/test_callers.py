"""Alert, raise and summon."""

from core.ai.signs import threats_of
from core.ai.why import explain
from core.combat.death import kill
from tests.drawn import draw, enemy, hall, only, run, run_until, wait_for

CHASE = {"demon_chase": 10, "demon_hunt": 5, "wander": 1}


def caller(task, **keys):
    return {"caller": {"base": "imp", "tasks": CHASE | {task: 40}, "hp": 9, **keys}}


def test_alert_shouts_once_and_allies_in_earshot_hunt_where_you_were():
    picture = """
        ##################
        #@....a..........#
        #######.##########
        #.c.d.e.b.......f#
        ##################
    """
    world = draw(
        picture,
        a="caller",
        b="imp",
        c="imp",
        d=enemy("imp", deaf=True),
        e=enemy("imp", side="red"),
        f="imp",
        chase=0,
        types=caller("alert", sight=12) | {"imp": {"sight": 0.5}},
    )
    events = run(world, 2)
    assert [shout["heard"] for shout in only(events, "shout")] == [[1, 2]]
    assert [foe.lkp for foe in world.enemies[1:]] == [(1.5, 1.5)] * 2 + [None] * 3
    assert world.enemies[1].log[-1].cause == "shout from #0"
    assert not only(run(world, 300), "shout")


def graveyard(dead="imp", **keys):
    cast = [enemy("caller", (10.5, 2.5), "aware"), enemy(dead, (10.5, 6.5), **keys)]
    world = draw(hall(), enemies=cast, god=True, chase=2, types=caller("raise"))
    kill(world, world.enemies[1])
    return world, *world.enemies


def test_raise_walks_to_a_corpse_marks_it_and_brings_it_back():
    world, raiser, imp = graveyard()
    run_until(world, lambda: raiser.warning)
    started = world.tick
    assert raiser.at[1] > 4.5 and [mark.at for mark in threats_of(world, raiser)] == [imp.at]
    assert wait_for(world, "raise", enemy=1, by=0)["tick"] - started == 48
    assert world.enemies[1].hp == imp.max_hp


def test_standing_on_the_corpse_keeps_it_down():
    world, raiser, imp = graveyard()
    run_until(world, lambda: raiser.warning)
    world.player.at = imp.at
    run(world, 50)
    assert not world.enemies[1].alive


def test_no_boss_bomb_raiser_or_rival_is_raised():
    for dead, keys in [
        ("imp", {"boss": True}),
        ("bomb", {}),
        ("caller", {}),
        ("imp", {"side": "red"}),
    ]:
        world, raiser, _ = graveyard(dead, **keys)
        run(world, 300)
        assert (world.enemies[1].alive, explain(world, raiser)[0].reason) == (
            False,
            "no free corpse in sight",
        )


def summoner(summons="imp"):
    types = caller("summon", summons=summons, summon_cap=2)
    world = draw(hall(), enemies=[enemy("caller", (10.5, 4.5))], god=True, chase=0, types=types)
    run(world, 600)
    return world, world.enemies[0]


def test_summon_keeps_up_to_its_cap_alive():
    world, master = summoner()
    assert [foe.type_id for foe in world.enemies] == ["caller", "imp", "imp"]
    assert explain(world, master)[0].reason == "summon_cap: 2 of 2 alive"
    for _ in range(5):
        kill(world, world.enemies[1])
        assert wait_for(world, "summon")["by"] == 0
    assert [foe.alive for foe in world.enemies] == [True] * 3  # a long fight does not grow the list


def test_the_summoned_do_not_summon():
    assert len(summoner("caller")[0].enemies) == 3


def test_killing_the_caster_stops_the_cast():
    world, master = summoner()
    kill(world, world.enemies[1])
    run_until(world, lambda: master.warning)
    kill(world, master)
    assert not only(run(world, 120), "summon")
