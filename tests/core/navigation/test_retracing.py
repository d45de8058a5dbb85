"""An enemy's search, retraced afterwards, must be just what the router did at the time."""

import heapq
import random
from types import SimpleNamespace

import pytest

from app.searches.enemy import enemy_race
from core.history.snapshot import take_snapshot
from core.navigation import planner, search
from core.navigation.study.enemy_search import retrace_result
from core.simulation import new_world
from tests.drawn import drawn_level, enemy

SIDE = 14


def scattered(seed):
    """Return a world of scattered walls, bodies and perhaps floors, and an enemy to send across."""
    chance = random.Random(seed)
    rows = [chance.choices(".#", (12, 1), k=SIDE) for _ in range(SIDE)]
    for row in rows:
        row[:3] = row[-2:] = "..."
    rows[-1][-2] = "@"
    bodies = [enemy("imp", (2.5, y + 0.5), "dormant") for y in range(seed % 2 * 4)]
    level = drawn_level(
        "\n".join(map("".join, rows)),
        enemies=[enemy("imp", (1.0, 1.3), "aware"), *bodies],
        **({"floors": "\n".join(["......444"] * 5)} if seed % 3 == 0 else {}),
    )
    world = new_world(level)
    walker = world.enemies[0]
    walker.radius = 0.7 if seed % 4 == 2 else 0.3
    walker.journey.goal = world.player.at
    walker.journey.margin = 0.6
    world.search_credit = 1
    return world, walker


@pytest.mark.parametrize("seed", range(12))
def test_every_offer_is_the_one_that_the_router_made(seed, monkeypatch):
    world, walker = scattered(seed)
    pushes = {}

    def spy(frontier, entry):
        pushes.setdefault(id(frontier), (frontier, []))[1].append(entry)
        heapq.heappush(frontier, entry)

    monkeypatch.setattr(search, "heapq", SimpleNamespace(heappush=spy, heappop=heapq.heappop))
    planner.request_route(world, walker)
    _, result = walker.last_search
    source = result.source
    _, made = list(pushes.values())[0 if source.weight == search.WALL_WEIGHT else 1]
    record = retrace_result(world, walker, result).record

    offers = [node for each in record._offers.values() for _, node in each]
    assert sorted(node.g + node.h for node in offers) == sorted(total for total, _, _ in made)
    assert len(record.steps) == world.events[-1]["nodes"]
    assert record.smoothed[1:] == walker.journey.route
    if result.outcome == "found":
        way_back = list(record.way_back(record.steps[-1].cell, len(record.steps)))
        assert len(way_back) == len(record.unsmoothed) - 2


def test_looking_changes_nothing_whether_or_not_it_has_searched():
    world, walker = scattered(1)
    for note in ("would make", "its last search"):
        before = take_snapshot(world)
        race = enemy_race(world, walker)
        assert note in race.note and race.records[0].steps
        assert take_snapshot(world) == before
        planner.request_route(world, walker)
