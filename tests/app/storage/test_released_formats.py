"""Files as each released format wrote them. Never regenerate one: add another beside it."""

import gzip
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from app.model.route import Footstep
from app.model.run import new_run
from app.storage.envelope import reading
from app.storage.files import StorageError
from app.storage.ghosts import read_ghost
from app.storage.replays import read_replay
from app.storage.saves import read_save
from app.storage.scores import read_scores
from app.storage.settings_file import load_settings, settings_path
from core.command import IDLE
from core.history.agreement import difference
from core.simulation import step
from levels.packs.pack import read_pack
from levels.reader import read_level

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_save_1():
    save = read_save(FIXTURES / "save-1.save")
    world = save.world
    assert (save.run.mode, save.run.seed, world.tick, world.difficulty_name) == (
        "custom",
        7,
        300,
        "hard",
    )
    assert len({enemy.type.id for enemy in world.enemies}) == 19
    step(world, IDLE)
    assert world.tick == 301


def test_replay_1():
    timeline = read_replay(FIXTURES / "replay-1.replay").timeline
    while timeline.position < timeline.end:
        timeline.follow()
    assert timeline.drifted_at == {}
    assert timeline.world == read_save(FIXTURES / "save-1.save").world


def test_save_2_holds_its_pack_and_replay_2_leads_to_it():
    save, timeline = (
        read_save(FIXTURES / "save-2.save"),
        read_replay(FIXTURES / "replay-2.replay").timeline,
    )
    while timeline.position < timeline.end:
        timeline.follow()
    assert (timeline.drifted_at, timeline.world) == ({}, save.world)
    assert (save.world.fired, save.world.types["guard"].speed) == ([0], 2.5)
    assert save.run.next_level(save.world)[1].types["ember"].tint == 208


def test_save_3_holds_its_weapons_and_replay_3_leads_to_it():
    world = read_save(FIXTURES / "save-3.save").world
    timeline = read_replay(FIXTURES / "replay-3.replay").timeline
    while timeline.position < timeline.end:
        timeline.follow()
    assert timeline.drifted_at == {} and difference(timeline.world, world) is None
    assert (world.arsenal["shotgun"].pellets, world.player.weapon.pattern) == (9, "pierce")


def test_pack_1():
    pack = read_pack(FIXTURES / "pack-1.zip")
    assert (pack.about.name, pack.episode_of(1).ending) == ("Two places", "Half way.")
    assert pack.level(1).triggers == read_level(FIXTURES / "level-1-places.toml").triggers != ()


def test_scores_1():
    best = read_scores(FIXTURES / "scores-1.json").levels["campaign 3"]["hard"]
    assert (best.ticks, best.rank) == (4321, "A")


def test_scores_2():
    best = read_scores(FIXTURES / "scores-2.json").levels["campaign level 3"]["hard"]
    assert (best.ticks, best.rank, best.medals) == (4321, "A", ("time", "unhurt"))


def test_ghost_1():
    route = read_ghost(FIXTURES / "ghost-1.ghost").route
    assert route[-1] == Footstep(tick=7, x=2.0, y=1.5, z=0.2, angle=3.14, damage=1)


def test_settings_1(home):
    home.mkdir()
    shutil.copy(FIXTURES / "settings-1.toml", settings_path())
    settings, problems = load_settings()
    assert (settings.layout, settings.keys["fire"], problems) == ("dvorak", ("z", "enter"), [])


def test_level_1():
    level = read_level(FIXTURES / "level-1.toml")
    assert (level.types["wisp"].bolt_speed, level.exit, len(level.props)) == (6, "red", 2)


def mutations(data, count):
    dice = random.Random(len(data))
    for _ in range(count):
        at = dice.randrange(len(data))
        insert = dice.choice([b"", b"9", b"-", b"1e99", b'"', b"null", dice.randbytes(1)])
        yield data[:at] + insert + data[at + dice.choice([0, 1, 1, 1, 7, len(data)]) :]


def open_replay(path):
    timeline = read_replay(path).timeline
    with reading(path, "replay"):
        timeline.seek(5)
        timeline.seek(timeline.end)


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("save-1.save", lambda path: step(read_save(path).world, IDLE)),
        ("replay-1.replay", open_replay),
        ("scores-1.json", read_scores),
        ("ghost-1.ghost", read_ghost),
    ],
)
def test_a_mutated_file_opens_or_gives_a_clear_error(tmp_path, name, use):
    data, refused = (FIXTURES / name).read_bytes(), 0
    variants = list(mutations(data, 40))
    with suppress(gzip.BadGzipFile):
        variants += [gzip.compress(inside, 1) for inside in mutations(gzip.decompress(data), 80)]
    for variant in variants:
        (tmp_path / name).write_bytes(variant)
        try:
            use(tmp_path / name)
        except StorageError as error:
            refused += name in str(error)
    assert refused > len(variants) / 3


def test_mutated_settings_give_usable_settings(home):
    home.mkdir()
    for variant in mutations((FIXTURES / "settings-1.toml").read_bytes(), 150):
        settings_path().write_bytes(variant)
        settings, problems = load_settings()
        assert 0 <= settings.volume <= 100
        assert all("settings.toml" in problem for problem in problems)


def test_a_level_s_scores_stay_under_the_key_that_they_had():
    level = read_level(FIXTURES / "level-1.toml")
    assert new_run("custom", level).score_key(level) == "Every key 2e154827"
