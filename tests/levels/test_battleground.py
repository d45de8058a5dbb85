import math
from itertools import combinations

import pytest

from core.ballistics.sight import in_sight
from core.catalog import CATALOG
from core.geometry import cell_of
from core.simulation import new_world
from levels.battleground import COURT, battleground
from levels.battleground.camps import NoRoomError
from levels.duel import MOST_A_SIDE, fight, winner
from levels.reader import read_level
from tests.drawn import drawn_level, enemy, hall

RED = {"name": "red", "from": (1, 1), "to": (2, 2)}
BLUE = {"name": "blue", "from": (17, 6), "to": (18, 7)}


def imps(level, counts=(1, 1)):
    return battleground(level, CATALOG, ("imp", "imp"), counts)


def test_the_court_is_the_same_from_both_ends():
    court = read_level(COURT)
    yard = [row.replace("%", "#") for row in court.rows[:-2]]
    assert yard == [row[::-1] for row in reversed(yard)]
    turned = {(len(yard[0]) - 1 - x, len(yard) - 1 - y) for x, y in court.cells_in("red")}
    assert turned == set(court.cells_in("blue"))


@pytest.mark.parametrize(("name", "count"), [("imp", MOST_A_SIDE), ("giant", 3)])
def test_nobody_starts_in_a_wall_or_in_another(name, count):
    ground = battleground(read_level(COURT), CATALOG, (name, name), (count, count))
    world = new_world(ground.level_for(1))
    assert sum(one.alive for one in world.enemies) == 2 * count
    assert all(world.grid.walls.fits(one.at, one.radius) for one in world.enemies)
    for one, other in combinations(world.enemies, 2):
        assert max(abs(a - b) for a, b in zip(one.at, other.at, strict=True)) > 2 * one.radius


def test_the_sides_start_in_their_areas_and_the_level_s_own_enemies_are_left_out():
    level = drawn_level(hall(), areas=[RED, BLUE], enemies=[enemy("baron", (9.5, 4.5))])
    starts = [imps(level, (2, 3)).level_for(seed).enemies for seed in range(4)]
    assert len(set(starts)) == 4
    for groups in starts:
        assert len(groups) == 5
        assert all(cell_of(group.at) in level.cells_in(group.side) for group in groups)


def test_without_areas_the_sides_start_apart_and_in_sight():
    ground = imps(drawn_level(hall(40, 30)))
    world = new_world(ground.level_for(0))
    assert in_sight(world, *world.enemies)
    assert round(math.dist(*(camp[0] for camp in ground.camps))) == 8


def test_a_duel_is_fought_out_on_the_ground():
    ground = battleground(drawn_level(hall()), CATALOG, ("imp", "cyber"), (1, 1))
    assert winner(fight(ground.level_for(0), 0, "normal")) == 1


@pytest.mark.parametrize(
    ("picture", "areas", "message"),
    [("@.", [], "no room for two sides"), (hall(), [RED], "only one of the areas")],
)
def test_a_level_that_will_not_do_says_why(picture, areas, message):
    with pytest.raises(NoRoomError, match=message):
        imps(drawn_level(picture, areas=areas))
