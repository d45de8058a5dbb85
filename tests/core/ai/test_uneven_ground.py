"""Every task and trait keeps to ground that it can stand on, and says why it is stopped."""

from dataclasses import replace
from itertools import pairwise

import pytest

from core.ai.custom.handle import Me
from core.ai.why import explain, why_not_moving, why_not_seeing
from core.ai.words.reasons import cause_in_words, waiting_for
from core.ai.words.sentence import says
from core.combat.death import kill
from core.command import Retype, Spawn
from core.history.trace import trace_line
from core.world import Hit
from tests.drawn import draw, enemy, hall, only, ramp, run, run_until, wait_for

LEDGE = "the ledge is 1.2 high, and it can climb only 0.4"
DROP = "the drop is 1.2 deep, and it can drop only 0.4"
CHASE = {"demon_chase": 10, "demon_hunt": 5}


def terrace(player, *enemies, stairs=False, **keys):
    """A hall whose columns from x = 10 are 1.2 up. Stairs may climb to them by the south wall."""
    rows = ["." * 10 + "6" * 7] * 10
    if stairs:
        rows[8:] = ["." * 8 + "24" + "6" * 7] * 2
    picture = hall(18, 11, start=player)
    world = draw(picture, floors="\n".join([".", *rows[1:]]), enemies=enemies, god=True, **keys)
    return world, *world.enemies


def reason_for(world, foe, key):
    return next(verdict.reason for verdict in explain(world, foe) if verdict.key == key)


def heights_of(world, foe, ticks):
    return [foe.z for _ in range(ticks) if run(world) is not None]


@pytest.mark.parametrize("kind", ["imp", "stalker", "minotaur"])
@pytest.mark.parametrize(("player", "at"), [((10, 3), (8.5, 3.5)), ((9, 3), (10.5, 3.5))])
def test_a_chaser_takes_the_stairs_up_or_down_and_only_then_strikes(kind, player, at):
    world, foe = terrace(player, enemy(kind, at, "aware"), stairs=True, chase=3)
    run(world, 5)
    assert says(world, foe).startswith("Going the long way round to ")
    assert says(world, foe).endswith((f"because {LEDGE}.", f"because {DROP}."))
    wait_for(world, "player_hit")
    assert foe.z == world.player.z


@pytest.mark.parametrize("radius", [0.5, 0.7, 1.2])
@pytest.mark.parametrize("row", ["...2468aaaa", "aaaa8642..."])
def test_a_wide_body_takes_stairs_at_full_speed(radius, row):
    floors = "\n".join(["."] + [f".{row}{row[-1] * 3}"] * 3)
    types = {"giant": {"radius": radius, "speed": 3, "tasks": {"patrol": 1}}}
    giant = enemy("giant", (2.3, 2.5), "wander", patrol=[(11.3, 2.5)])
    world = draw(hall(16, 5, start=(14, 1)), floors=floors, enemies=[giant], types=types)
    run(world, 181)
    assert world.enemies[0].at == pytest.approx((11.3, 2.5))


@pytest.mark.parametrize("kind", ["imp", "stalker", "bomb", "giant", "minotaur", "sleipnir"])
@pytest.mark.parametrize(("player", "x"), [(10, 8.6), (9, 11.4)])
def test_nothing_strikes_up_or_down_a_ledge(kind, player, x):
    world, foe = terrace((player, 5), enemy(kind, (x, 5.5), "aware"), chase=3)
    foe.hp = max(1, foe.hp // 2)
    z = foe.z
    events = run(world, 200)
    kinds = {"player_hit", "strike", "lunge", "swing", "fuse", "quake"}
    assert not kinds & {event["kind"] for event in events}
    assert foe.z == z


def test_a_blow_reaches_up_a_rise_of_0_6():
    world = ramp("...3", "i..@", i=enemy("imp", state="aware"), chase=3)
    wait_for(world, "player_hit", 200)
    assert (world.enemies[0].z, world.player.z) == (0, 0.6)


def test_a_blow_misses_one_who_has_got_above_it_during_the_windup():
    move = {"when": {"time": 0.05}, "move": {"area": "step", "to": 0.8, "seconds": 0.1}}
    step = {"name": "step", "from": [2, 1], "to": [2, 1]}
    world = ramp("..", "i@", i=enemy("imp", state="aware"), areas=[step], triggers=[move])
    events = run(world, 60)
    assert only(events, "strike") and not only(events, "player_hit")


def test_the_reasons_give_the_figures():
    world, imp, stalker = terrace(
        (10, 5), enemy("imp", (9.2, 5.5), "aware"), enemy("stalker", (8.5, 3.5), "aware"), chase=3
    )
    run(world, 1)
    assert reason_for(world, imp, "attack") == "out of reach (1.2 above > 0.6)"
    wait = waiting_for(world, imp, "attack", "out of reach (1.2 above > 0.6)")
    assert wait == "waits for you within 0.6 of its own height (now 1.2 above)"
    assert reason_for(world, stalker, "lunge") == f"line blocked: {LEDGE}"
    run(world, 120)
    assert why_not_moving(world, stalker) == LEDGE
    assert trace_line(world, [], why=True)["enemies"][1]["says"].endswith(f"but {LEDGE}.")


def test_an_unreachable_goal_and_a_hunt_that_ends_name_the_ledge():
    world, stalker, imp = terrace(
        (14, 5), enemy("stalker", (8.5, 5.5), "aware"), enemy("imp", (8.5, 2.5), "aware")
    )
    run(world, 30)
    assert why_not_moving(world, stalker) == f"no route: {LEDGE}"
    assert says(world, stalker).endswith(f"but it finds no way there: {LEDGE}.")
    assert cause_in_words(imp.log[-1].cause) == f"it found no way there: {LEDGE}"
    assert why_not_seeing(world, imp) == "floor at 10,3, 1.2 high"


def test_one_that_cannot_route_says_so_at_the_ledge():
    types = {"imp": {"routes": False}}
    world, imp = terrace((9, 5), enemy("imp", (10.4, 5.5), "aware"), types=types, chase=3)
    reasons = {why_not_moving(world, imp) for _ in range(60) if run(world) is not None}
    assert f"{DROP}; routes is false" in reasons


@pytest.mark.parametrize("kind", ["imp", "stalker"])
@pytest.mark.parametrize("player_x", [7.5, 9.5, 9.75])
def test_a_type_that_may_drops_beside_you_over_several_ticks(kind, player_x):
    types = {kind: {"drop": 2}}
    world, foe = terrace((9, 5), enemy(kind, (10.5, 5.5), "aware"), types=types, chase=3)
    world.player.at = (player_x, 5.5)
    heights = []
    while not only(run(world), "player_hit"):
        heights.append(foe.z)
        assert world.tick < 300
    assert len({z for z in heights if 0 < z < 1.2}) >= 5
    assert world.distance_to_player(foe) >= 0.55


def test_one_killed_in_the_air_falls_to_the_floor():
    world, wisp = terrace((3, 5), enemy("wisp", (10.5, 5.5), "aware"))
    run_until(world, lambda: 0.5 < wisp.z < 1.2)
    kill(world, wisp)
    run(world, 20)
    assert wisp.z == 0


def test_a_flyer_rises_smoothly_to_a_ledge_and_strikes_there():
    world, wisp = terrace((10, 5), enemy("wisp", (5.5, 5.5), "aware"))
    heights = heights_of(world, wisp, 150)
    assert heights[-1] == 1.2 and world.tally.damage_taken
    assert max(abs(late - early) for early, late in pairwise(heights)) < 0.06


def test_a_route_is_planned_again_when_a_floor_moves():
    move = {"when": {"time": 1}, "move": {"area": "bridge", "to": 1.2, "seconds": 0.5}}
    bridge = {"name": "bridge", "from": [3, 1], "to": [5, 1]}
    stalker = enemy("stalker", state="aware")
    world = ramp("66...66", "s.....@", s=stalker, areas=[bridge], triggers=[move])
    run(world, 55)
    assert world.enemies[0].journey.outcome == "unreachable"
    wait_for(world, "player_hit", 300)


@pytest.mark.parametrize("kind", ["caco", "marksman", "harpy", "rocketeer"])
@pytest.mark.parametrize(("player", "x"), [(6, 10.5), (10, 6.5)])
def test_shooters_hit_from_a_ledge_and_up_at_one(kind, player, x):
    world, _ = terrace((player, 5), enemy(kind, (x, 5.5), "aware"))
    assert wait_for(world, "player_hit", 400)["cause"] in ("bolt", "snipe", "blast")


@pytest.mark.parametrize("kind", ["caco", "marksman"])
def test_shooters_hit_through_a_window(kind):
    world = ramp("44....", "c%...@", c=enemy(kind, state="aware"))
    wait_for(world, "player_hit", 400)


@pytest.mark.parametrize("kind", ["caco", "marksman"])
def test_a_shooter_under_a_ledge_backs_out_to_where_it_has_a_shot(kind):
    world, foe = terrace((12, 5), enemy(kind, (9.5, 5.5), "aware"), chase=3)
    run(world)
    assert not foe.sees
    wait_for(world, "player_hit", 600)
    assert foe.at[0] < 9


def test_a_beam_keeps_its_slope_once_the_aim_is_fixed():
    move = {"when": {"enter": "mark"}, "move": {"area": "pad", "to": 2, "seconds": 0.1}}
    areas = [{"name": n, "from": [x, 1], "to": [x, 1]} for n, x in (("pad", 6), ("mark", 7))]
    world = ramp(
        "." * 7, "m....@.", m=enemy("marksman", state="aware"), areas=areas, triggers=[move]
    )
    run_until(world, lambda: world.enemies[0].phase == "aim fixed")
    world.player.at = (7.1, 1.5)
    events = run(world, 40)
    assert only(events, "snipe") and not only(events, "player_hit")


@pytest.mark.parametrize("task", ["take_cover", "flee"])
@pytest.mark.parametrize(("rise", "hides"), [("4", True), ("3", False)])
def test_a_rise_of_0_8_is_cover_and_one_of_0_6_is_not(task, rise, hides):
    floors = "\n".join(["."] * 3 + ["." * 8 + rise] * 2)
    types = {"imp": {"tasks": {task: 20, **CHASE}}}
    imp = enemy("imp", (8.5, 6.5), "aware")
    world = draw(hall(12, 9, start=(2, 4)), floors=floors, enemies=[imp], types=types, chase=3)
    world.enemies[0].start("cooldown", 9)
    phases = {world.enemies[0].phase for _ in range(120) if run(world) is not None}
    assert ("hiding" in phases) is hides


@pytest.mark.parametrize(
    "task", ["wander", "strafe", "keep_distance", "flee", "triangle_patrol", "rectangle_patrol"]
)
def test_none_leaves_a_plinth(task):
    floors = "\n".join(["."] * 3 + ["." * 6 + "666"] * 3)
    tasks = {task: 20}
    if not task.endswith(("wander", "patrol")):
        tasks |= {"attack": 15, **CHASE}
    types = {"caco": {"tasks": tasks, "range": 14}}
    caco = enemy("caco", (7.5, 4.5), "wander")
    world = draw(hall(14), floors=floors, enemies=[caco], types=types, chase=5, god=True)
    foe = world.enemies[0]
    foe.start("cooldown", 9)
    assert set(heights_of(world, foe, 240)) == {1.2}
    assert all(world.ground.floor_under(corner, foe.radius) == 1.2 for corner in foe.circuit)
    assert foe.walked > 0 or task == "flee"


def test_one_that_cannot_back_off_names_the_drop():
    types = {"caco": {"tasks": {"keep_distance": 20, **CHASE}}}
    world = ramp("..66", "..c@", c=enemy("caco", state="aware"), types=types, chase=3)
    run(world, 30)
    assert reason_for(world, world.enemies[0], "keep_distance") == f"no room behind: {DROP}"


@pytest.mark.parametrize("stairs", [True, False])
def test_a_patrol_climbs_to_a_waypoint_or_else_goes_on_to_the_next(stairs):
    guard = enemy("imp", (7.5, 6.5), "wander", patrol=[(10.5, 6.5), (5.5, 6.5)])
    types = {"imp": {"tasks": {"patrol": 1}}}
    world, imp = terrace((1, 1), guard, stairs=stairs, types=types, chase=5)
    run(world, 5)
    heights = set()
    run_until(world, lambda: heights.add(imp.z) or imp.at[0] < 5.6)
    assert max(heights) == (1.2 if stairs else 0)


def test_flankers_choose_sides_on_the_level_of_their_target():
    types = {"imp": {"tasks": {"flank": 20, **CHASE}}}
    pack = [enemy("imp", (3.5, y), "aware") for y in (4.5, 5.5, 6.5)]
    world, *imps = terrace((9, 5), *pack, types=types, chase=3)
    run(world, 5)
    sides = [imp.memory["Approach"].side for imp in imps if imp.task == "flank"]
    assert sides and all(1.5 < side < 4.8 for side in sides)


def test_summons_appear_on_their_summoner_s_level():
    types = {"imp": {"tasks": {"summon": 20, **CHASE}, "summons": "demon", "speed": 0}}
    world, _ = terrace((6, 5), enemy("imp", (10.5, 5.5), "aware"), types=types)
    helper = world.enemies[wait_for(world, "summon")["enemy"]]
    assert helper.z == world.ground.floor_at(helper.at) == 1.2


@pytest.mark.parametrize("stairs", [True, False])
def test_a_raiser_must_get_down_to_a_corpse(stairs):
    types = {"necromancer": {"tasks": {"raise": 20, "idle": 1}}}
    raiser = enemy("necromancer", (10.3, 6.5), "wander")
    world, _, imp = terrace((1, 1), raiser, enemy("imp", (9.4, 6.5)), stairs=stairs, types=types)
    kill(world, imp)
    assert bool(only(run(world, 400), "raise")) is stairs


@pytest.mark.parametrize("x", [9.7, 10.05])
def test_children_of_a_split_stay_on_their_parent_s_level(x):
    world, crab = terrace((int(x), 2), enemy("crab", (x, 5.5)))
    world.hits.append(Hit(world.player, crab, 999, "pistol", world.player.at))
    run(world)
    assert [child.z for child in world.enemies[1:]] == [crab.z] * 2


def test_a_wound_pushes_no_enemy_off_a_ledge():
    world, imp = terrace((13, 5), enemy("imp", (9.8, 5.5), hp=50), chase=0)
    world.hits.append(Hit(world.player, imp, 1, "pistol", world.player.at))
    run(world, 20)
    assert imp.z == 1.2


def test_the_snake_tunnels_under_a_ledge_and_comes_up_on_your_level():
    world, snake = terrace((10, 5), enemy("snake", (4.5, 5.5)))
    wait_for(world, "emerge")
    assert snake.z == 1.2 and world.tally.damage_taken


def test_no_wide_body_is_spawned_hanging_off_a_ledge():
    world, *giants = terrace((1, 1), enemy("giant", count=14))
    assert all(giant.z == world.ground.floor_at(giant.at) for giant in giants if giant.alive)


@pytest.mark.parametrize(("player_x", "z"), [(4, 0), (8, 1.2)])
def test_one_staged_from_the_panel_stands_on_firm_ground_in_sight(player_x, z):
    (world,) = terrace((player_x, 5))
    world.player.at = (player_x + 0.2, 5.5)
    run(world, stage=Spawn("giant"))
    (giant,) = world.enemies
    assert giant.sees and giant.z == world.ground.floor_at(giant.at) == z


def test_an_arrival_whose_post_is_taken_stays_on_the_post_s_level():
    late = enemy("imp", (10.5, 5.5), waiting=True, tag="late")
    taken = [enemy("imp", at) for at in ((10.5, 5.5), (11.5, 5.5), (10.5, 6.5))]
    triggers = [{"when": {"time": 0.1}, "spawn": "late"}]
    world, *_ = terrace((1, 1), late, *taken, triggers=triggers, chase=0)
    assert world.enemies[wait_for(world, "spawn")["enemy"]].z == 1.2


def test_tuning_does_not_grow_a_body_into_a_ledge():
    world, imp = terrace((1, 1), enemy("imp", (9.5, 5.5)), chase=0)
    run(world, stage=Retype((replace(imp.type, radius=0.8),)))
    assert (imp.radius, imp.z) == (0.3, 0)


def test_a_mod_s_handle_knows_heights_and_cannot_strike_up_a_ledge():
    world, imp = terrace((10, 5), enemy("imp", (9.2, 5.5), "aware"), chase=0)
    run(world)
    me = Me(world, imp, "attack", "run")
    assert (me.z, me.target_z, me.sees, me.strike()) == (0, 1.2, True, False)
    assert me.hidden_from((14.5, 5.5))


def test_a_crowd_files_up_a_narrow_stair():
    crowd = [enemy("stalker", (x + 0.5, y + 0.5), "aware") for x in (5, 7, 9) for y in range(1, 7)]
    world, *stalkers = terrace((13, 6), *crowd, stairs=True)
    run_until(world, lambda: sum(one.z == 1.2 for one in stalkers) >= 10, 900)


def test_in_a_crowd_sight_over_heights_is_at_most_four_ticks_late():
    crowd = [enemy("imp", (x + 0.5, y + 0.5)) for x in (6, 7) for y in range(1, 10)]
    world, *imps = terrace((10, 5), *crowd, chase=0)
    run(world, 5)
    assert all(imp.sees for imp in imps)
    world.player.at = (16.5, 5.5)
    run(world, 5)
    assert not any(imp.sees for imp in imps)


@pytest.mark.parametrize("radius", [0.3, 0.499])
@pytest.mark.parametrize(
    ("kind", "row"), [("stalker", "e....@"), ("wisp", "e....@"), ("wisp", "@....e")]
)
def test_a_body_passes_between_a_ledge_and_a_low_ceiling_one_cell_on(kind, row, radius):
    traits = ["contact", "flies"] if kind == "wisp" else ["contact"]
    types = {kind: {"radius": radius, "drop": 3, "tasks": {"chase": 10}, "traits": traits}}
    low = {"from": [4, 1], "to": [6, 1], "height": 1.2}
    world = ramp("aa....", row, e=enemy(kind, state="aware"), types=types, areas=[low])
    wait_for(world, "player_hit", 300)


@pytest.mark.parametrize("drop", [0.4, 2])
def test_a_thrower_keeps_its_ledge_unless_it_may_drop_from_it(drop):
    thrower = enemy("caco", (10.5, 6.5), "aware")
    world, caco = terrace((7, 5), thrower, stairs=True, types={"caco": {"drop": drop}}, chase=3)
    sentences = {says(world, caco)[:23] for _ in range(180) if run(world) is not None}
    assert ("Holding the high ground" in sentences) == (caco.z == 1.2) == (drop == 0.4)
