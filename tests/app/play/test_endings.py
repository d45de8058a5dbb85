"""The scenes that end episodes, and the roll call."""

import pytest

from app.model.run import new_run
from app.play.cinema.ending_scenes import ending_scene
from app.play.cinema.roll_call import RollCall
from app.screens.play.endings import ending_text
from core.ai.built_in import BUILT_IN
from core.geometry import cell_of
from core.history.snapshot import take_snapshot
from core.render.image.frame import Raster
from core.render.scene.camera import Camera
from core.space.ground import EYE
from levels.campaign import campaign
from levels.packs.pack import pack_from
from tests.drawn import draw, enemy, hall, level_text


@pytest.mark.parametrize("episode", campaign().about.episodes, ids=lambda episode: episode.name)
def test_each_episode_s_scene_tells_its_whole_ending_and_keeps_the_camera_in_the_open(episode):
    world = draw(hall())
    text = ending_text(campaign(), episode.last)
    scene = ending_scene(new_run("campaign", world.level, number=episode.last), world, [], text)
    subtitles = []
    for tick in range(0, scene.length, 10):
        scene.play_to(tick)
        subtitles.append(scene.subtitle)
        stage = scene.world
        assert stage.level is not world.level
        assert stage.grid.is_floor(cell_of(stage.player.at))
        assert stage.player.view_height - stage.ground.floor_at(stage.player.at) > EYE / 2
    assert " ".join(dict.fromkeys(subtitles)) == text


def test_a_pack_s_scene_looks_over_its_own_level_and_leaves_the_game_as_it_was():
    world = draw(hall())
    world.outcome = "exit"
    before = take_snapshot(world)
    scene = ending_scene(new_run("pack", world.level, number=10), world, [], "The end.")
    scene.play_to(scene.length)
    assert scene.world.level is world.level
    assert scene.world.player.at != world.player.at
    assert take_snapshot(world) == before


def test_the_roll_call_shows_each_monster_once_and_whole_with_a_level_s_boss_last():
    first = [enemy("cyber", (9.5, 2.5), boss=True), enemy("imp", (9.5, 5.5))]
    second = [enemy(kind, (9.5, 2.5 + n)) for n, kind in enumerate(["imp", "soul_stone", "matron"])]
    files = {
        "pack.toml": 'levels = ["one.toml", "broken.toml", "two.toml"]',
        "one.toml": level_text(hall(), enemies=first),
        "broken.toml": "map = ",
        "two.toml": level_text(hall(), enemies=second),
    }
    roll_call = RollCall(pack_from(lambda name: files[name].encode(), "pack"), BUILT_IN)
    camera = Camera.of(roll_call.world, Raster.of(80, 20), fov=60)
    called = []
    sounds = []
    while not roll_call.is_over:
        sounds += roll_call.advance(10)
        for figure in roll_call.figures(camera):
            called.append((roll_call.performer.kind.id, roll_call.performer.debut))
            depth, _ = camera.locate(figure.at)
            assert camera.row(depth, figure.feet + figure.height) > 0
            assert camera.row(depth, 0) < camera.height
    expected = [("imp", "one"), ("cyber", "one"), ("wisp", "two"), ("matron", "two")]
    assert list(dict.fromkeys(called)) == expected
    assert len(sounds) == 3 * len(expected)
