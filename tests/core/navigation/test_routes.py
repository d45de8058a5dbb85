"""One chaser, and the shapes that it must find its way round."""

import math

import pytest

from core.navigation.search import find_route
from tests.drawn import draw, enemy, hall, only, run, run_until, ticks_of, wait_for

SHAPES = {
    "pillar": """
        .......
        .@.#.e.
        .......
    """,
    "L-shaped corner": """
        e....
        ####.
        ####.
        ####@
    """,
    "U-shaped trap": """
        .........
        .####....
        ..e.#..@.
        .####....
        .........
    """,
    "blocks that touch at a corner": """
        ......
        ..e#..
        ..#@..
        ......
    """,
    "doorway seen at an angle": """
        ........@.
        ...#......
        ..e#......
        ...#......
    """,
}
GAP = """
    ....#....
    .e......@
    ....#....
"""


def chased(picture, kind="stalker", **keys):
    world = draw(picture, e=enemy(kind, state="aware"), **keys)
    return world, world.enemies[0]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["stalker", "minotaur", "imp"])
def test_a_chaser_gets_round(shape, kind):
    world, foe = chased(SHAPES[shape], kind, chase=2.5)
    while world.player.kit.hp == 10:
        run(world)
        assert world.grid.walls.fits(foe.at, foe.radius)
        assert world.tick < 480


def test_with_a_clear_line_it_walks_straight_and_never_searches():
    world, foe = chased("@....\n.....\n....e")
    assert not only(run(world, 20), "replan")
    assert foe.journey.outcome == "direct"
    assert foe.walked == pytest.approx(math.hypot(4, 2) - world.distance_to_player(foe))


@pytest.mark.parametrize(
    ("radius", "passes"), [(0.3, True), (0.5, True), (0.51, False), (0.7, False)]
)
def test_a_gap_lets_through_only_a_footprint_that_fits(radius, passes):
    world, foe = chased(GAP, types={"stalker": {"radius": radius}})
    run(world, 240)
    assert (foe.at[0] > 5) == passes


def test_a_giant_stops_at_a_gap_that_a_stalker_fits():
    world, giant = chased(GAP, "giant")
    run(world, 400)
    assert giant.at == pytest.approx((3.3, 1.5), abs=0.01)


def test_a_wide_body_takes_the_wide_way_round():
    world, _ = chased(GAP + "    .........\n" * 2, types={"stalker": {"radius": 0.7}})
    assert wait_for(world, "player_hit", limit=400)["cause"] == "contact"


@pytest.mark.parametrize("at", [(0.25, 2.5), (0.25, 0.25)])
@pytest.mark.parametrize("kind", ["stalker", "minotaur", "giant"])
def test_a_player_flat_against_a_wall_or_in_a_corner_is_still_reached(kind, at):
    world, _ = chased("@....\n.....\n...e.\n.....", kind)
    world.player.at = at
    assert wait_for(world, "player_hit", limit=500)["enemy"] == 0


def test_a_body_too_wide_for_the_players_niche_stands_at_the_nearest_approach():
    world, foe = chased("##......\n@.....e.\n##......", types={"stalker": {"radius": 0.7}})
    world.player.at = 0.6, 1.5
    run(world, 200)
    spot = foe.at
    assert not only(run(world, 120), "yield")
    assert (foe.journey.outcome, foe.at) == ("approach", spot)
    assert spot[0] <= 3


def test_with_its_target_sealed_off_it_stands_and_replans_every_0_4_seconds():
    world, foe = chased("@.#..e")
    assert ticks_of(run(world, 60), "replan", outcome="unreachable") == [1, 25, 49]
    assert (foe.at, foe.journey.route, foe.state) == ((5.5, 0.5), [], "aware")


def test_a_wall_that_opens_mid_route_is_a_short_cut():
    picture = "T@..#..e\n" + "#...#...\n" * 6 + "#......."
    world, foe = chased(picture, facing=180, switches=[{"at": [0, 0], "toggles": [[4, 0], [4, 1]]}])
    run(world, 20)
    assert max(y for _, y in foe.journey.route) > 7
    run(world, use=True)
    wait_for(world, "player_hit")
    assert foe.walked < 7


def test_a_wall_that_shuts_mid_route_sends_it_the_long_way():
    picture = "T@.....e\n#...#...\n#...#...\n#......."
    world, foe = chased(picture, facing=180, switches=[{"at": [0, 0], "toggles": [[4, 0]]}])
    run(world, 20)
    run(world, use=True)
    run_until(world, lambda: foe.at[1] > 3, limit=150)
    assert wait_for(world, "player_hit", limit=300)["enemy"] == 0


def test_corpses_pickups_and_open_doors_are_no_obstacle():
    world = draw("@D.i..e", i="imp", e="stalker", pickups=[{"type": "heart", "at": [2.5, 0.5]}])
    run(world, 16, use=True)
    assert only(run(world, fire=True), "enemy_died")
    assert not only(run_until(world, lambda: world.player.kit.hp < 10), "replan")


def test_a_route_of_24_units_is_found_round_a_wall_in_a_huge_hall():
    rows = [list(row) for row in hall(90, 90).split("\n")]
    for y in range(34, 56):
        rows[y][45] = "#"
    walls = draw("\n".join(map("".join, rows))).grid.walls
    assert find_route(walls, (44.5, 44.5), (46.5, 44.5), 0.3).outcome == "found"


def test_a_search_gives_up_after_a_fixed_number_of_nodes():
    rows = [row[:80] + "#" + row[81:] for row in hall(90, 90).split("\n")]
    plan = find_route(draw("\n".join(rows)).grid.walls, (44.5, 44.5), (85.5, 44.5), 0.3)
    assert (plan.outcome, plan.route, len(plan.searched)) == ("over budget", [], 1300)
