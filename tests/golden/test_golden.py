"""Games that releases recorded pin the rules. Never record one again to make it pass.

What the recordings must cover is written out here, and not read from the catalog, so that adding
a weapon, a type or a task asks nothing of them.
"""

import gzip
import json
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import pytest

from app.storage.replays import read_replay
from core.ai.tasks import lunge
from core.history import timeline
from core.play import movement
from tests.golden.coverage import features_of_tick

FIRST_SET = Path(__file__).parent
SECOND_SET = FIRST_SET / "second"
THIRD_SET = FIRST_SET / "third"


def recorded_events(folder):
    """Return the events that the release saw in each of a folder's replays, by path."""
    by_name = json.loads(gzip.decompress((folder / "events.json.gz").read_bytes()))
    return {folder / f"{name}.replay": events for name, events in by_name.items()}


EVENTS = recorded_events(FIRST_SET) | recorded_events(SECOND_SET) | recorded_events(THIRD_SET)


@dataclass
class Playback:
    """What today's rules made of a replay."""

    events: list = field(default_factory=list)
    features: set = field(default_factory=set)
    drifted_at: dict = field(default_factory=dict)


def play_through(game):
    playback = Playback(drifted_at=game.drifted_at)
    while game.position < game.end:
        # At a snapshot the timeline takes a new world, and the events stay with the old one.
        position = game.position
        world = game.world
        game.follow()
        playback.events += [(position, event) for event in world.events]
        playback.features.update(features_of_tick(world))
    return playback


@cache
def playback_of(path):
    return play_through(read_replay(path).timeline)


@pytest.mark.parametrize("path", EVENTS, ids=lambda path: path.stem)
def test_today_s_rules_play_the_same_game_with_the_same_events(path):
    playback = playback_of(path)
    assert playback.drifted_at == {}
    assert len(playback.events) == len(EVENTS[path])
    for (position, event), (recorded_at, recorded) in zip(
        playback.events, EVENTS[path], strict=True
    ):
        # An event may gain keys in a later release.
        assert (position, {key: event[key] for key in recorded}) == (recorded_at, recorded)


def test_every_replay_here_is_played():
    assert set(FIRST_SET.rglob("*.replay")) == set(EVENTS)


FIRST_SET_COVERS = {
    "attacker": "imp demon caco baron cyber spectre revenant archvile mancubus pinky "
    "stalker crab bomb medusa harpy giant minotaur sleipnir snake",
    "player's hit": "pistol shotgun chaingun chainsaw bfg incinerator rocket",
    "difficulty": "easy normal hard nightmare",
    "order": "God Cloak A Spawned",
}
SECOND_SET_COVERS = {
    "cause": "enter pickup dead wounded switch time",
    "repeating cause": "enter dead time",
    "action": "spawn wake open close teleport message",
    "opened": "wall grate pit lock",
    "teleport by": "enter switch",
    "arrival": "post area",
    "infighting": "same_side other_side",
    "missile hit": "rocket bfg incinerator",
    "keg hit": "player enemy",
    "player in": "liquid water",
    "player hurt by": "liquid",
    "player against": "pit grate",
    "flyer over": "pit",
    "shot across": "pit grate",
    "attacker": "marksman sentry wisp matron necromancer rocketeer overmind",
    "task": "idle wander demon_hunt demon_chase attack hunt chase direct_chase lunge axe "
    "triangle_patrol rectangle_patrol ranged quake burrow flee keep_distance strafe take_cover "
    "flank alert patrol snipe raise summon",
}
THIRD_SET_COVERS = {
    "stairs": "up down",
    "falling": "player walker flyer",
    "lift": "ridden called returning",
    "action": "move",
    "shot across": "window",
    "player in": "slant",
    "aimed": "up down",
    "attacker": "marksman caco leaper",
}


@pytest.mark.parametrize(
    ("folder", "covers"),
    [(FIRST_SET, FIRST_SET_COVERS), (SECOND_SET, SECOND_SET_COVERS), (THIRD_SET, THIRD_SET_COVERS)],
    ids=["first", "second", "third"],
)
def test_each_set_shows_all_that_its_release_added(folder, covers):
    wanted = {(topic, name) for topic, names in covers.items() for name in names.split()}
    for path in EVENTS:
        if path.parent == folder:
            wanted -= playback_of(path).features
    assert wanted == set()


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
    game = read_replay(FIRST_SET / f"{name}.replay").timeline
    assert play_through(game).drifted_at


@pytest.mark.parametrize(("name", "kind"), [("biters", "imp"), ("casters", "baron")])
def test_a_windup_one_tick_longer_is_noticed(name, kind):
    game = read_replay(FIRST_SET / f"{name}.replay").timeline
    types = game.world.level.types
    types[kind] = replace(types[kind], windup=types[kind].windup + 1 / 60)
    game.world = game.chapters[0].opening()
    assert play_through(game).drifted_at
