"""Games recorded by the first release pin the rules. Never record one again to make it pass."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from app.storage.replays import read_replay
from core.ai.tasks import lunge
from core.catalog import CATALOG
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.weapons import WEAPONS
from core.history import timeline
from core.play import movement

FOLDER = Path(__file__).parent
EVENTS = json.loads(gzip.decompress((FOLDER / "events.json.gz").read_bytes()))
ATTACKS = ("strike", "bolt", "lunge", "swing", "fuse", "quake", "emerge", "player_hit")


def opened(name):
    return read_replay(FOLDER / f"{name}.replay").timeline


def played(game):
    """Each event, with its position and the world that it happened in."""
    while (position := game.position) < game.end:
        world = game.world
        game.follow()
        yield from ((position, event, world) for event in world.events)


def drifts(game):
    list(played(game))
    return game.drifted_at


@pytest.mark.parametrize("name", EVENTS)
def test_today_s_rules_play_the_same_game_with_the_same_events(name):
    game = opened(name)
    events = list(played(game))
    assert game.drifted_at == {}
    assert len(events) == len(EVENTS[name])
    for (position, event, _), (recorded_at, recorded) in zip(events, EVENTS[name], strict=True):
        assert (position, {key: event[key] for key in recorded}) == (recorded_at, recorded)


def test_between_them_they_use_every_enemy_weapon_difficulty_and_order():
    used = set()
    for name in EVENTS:
        for _, event, world in played(opened(name)):
            used |= {world.difficulty_name}
            if event["kind"] in ATTACKS:
                used.add(world.enemies[event["enemy"]].type.id)
            elif event["kind"] == "enemy_hit":
                used.add(event["weapon"])
            elif event["kind"] == "staged":
                used.add(event["message"].split()[0])
    released = [row.id for row in CATALOG.values() if row.family != "legion"]
    assert {*released, *WEAPONS, *DIFFICULTIES, "God", "Cloak", "A", "Spawned"} - used == set()


@pytest.mark.parametrize(
    ("name", "module", "constant", "value"),
    [
        ("errands", movement, "WALK_SPEED", 4.499),
        ("lungers", lunge, "DASH_SPEED", 5.99),
        ("secret", timeline, "step", lambda world, command: []),
    ],
)
def test_a_changed_speed_is_noticed(monkeypatch, name, module, constant, value):
    monkeypatch.setattr(module, constant, value)
    assert drifts(opened(name))


@pytest.mark.parametrize(("name", "kind"), [("biters", "imp"), ("casters", "baron")])
def test_a_windup_one_tick_longer_is_noticed(name, kind):
    game = opened(name)
    types = game.world.level.types
    types[kind] = replace(types[kind], windup=types[kind].windup + 1 / 60)
    game.world = game.chapters[0].opening()
    assert drifts(game)
