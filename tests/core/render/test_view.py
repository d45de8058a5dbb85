import math

import numpy as np
import pytest

from app.screens.menus.signs import SIGNS
from core.ai.task import occupied
from core.ballistics.aim import in_line
from core.catalog import CATALOG
from core.catalog.themes import THEMES
from core.history.snapshot import take_snapshot
from core.render.image import colours
from core.render.image.frame import Raster
from core.render.image.pixels import FOCUS
from core.render.renderer import Lens, Renderer
from core.render.scene.camera import Camera
from core.render.scene.figure import Monster
from core.render.scene.marks import attack_marks
from core.simulation import step
from tests.core.menagerie import commands, menagerie
from tests.drawn import draw, enemy, facing_one, hall, run, run_until, wait_for
from tests.looking import brightness, differing, renderer, text_of

both_looks = pytest.mark.parametrize("look", ["sprites", "glyphs"])


def scene_of(world, columns=81, rows=24):
    return Renderer(None).scene(world, Raster.of(columns, rows))


def body_cells(look, world, size=(120, 40)):
    """Where the first enemy is drawn."""
    drawn = renderer(look).view(world, *size, bare=True)
    world.enemies[0].unborn = True
    empty = renderer(look).view(world, *size, bare=True)
    world.enemies[0].unborn = False
    return differing(drawn, empty)


@pytest.mark.parametrize("size", [(40, 12), (80, 22), (172, 49), (500, 20), (40, 140)])
def test_the_view_is_between_63_and_98_degrees_wide(size):
    camera = Camera.of(draw(hall()), Raster.of(*size))
    assert 63 < math.degrees(2 * math.atan(size[0] / 2 / camera.focal)) < 98


@both_looks
@pytest.mark.parametrize("kind", ["imp", "cyber", "harpy", "pinky"])
def test_a_body_is_drawn_from_its_feet_to_its_head(look, kind):
    world, foe = facing_one(kind, 5)
    rows = np.flatnonzero(body_cells(look, world).any(axis=1))
    camera = Camera.of(world, Raster.of(120, 40))
    assert rows[0] == pytest.approx(camera.row(5, foe.top) / 2, abs=1.5)
    assert rows[-1] + 1 == pytest.approx(camera.row(5, foe.feet) / 2, abs=1.5)


@both_looks
def test_a_wall_hides_what_is_behind_it(look):
    assert not body_cells(look, draw("#######\n#@.#.i#\n#######", i="imp")).any()


@both_looks
def test_the_crosshair_changes_exactly_when_a_shot_would_hit(look):
    world, _ = facing_one("imp", 5)
    seen = set()
    for _ in range(20):
        crosshair = renderer(look).view(world, 80, 22).lines()[11][40]
        assert crosshair == ("×" if in_line(world, 12) else "+")
        seen.add(crosshair)
        run(world, look=1)
    assert seen == {"×", "+"}


@both_looks
def test_a_windup_shows_an_unblinking_amber_mark_on_dark(look):
    world, foe = facing_one("caco", 5, "aware")
    view = renderer(look).view
    run(world)
    while foe.warning:
        frame = view(world, 80, 22)
        mark = frame.glyph == ord("!")
        assert (frame.fg[mark].tolist(), frame.bg[mark].tolist()) == (
            [colours.AMBER],
            [colours.INK],
        )
        run(world)
    assert "!" not in text_of(view(world, 80, 22))


@both_looks
def test_a_wound_floats_the_hp_left_in_yellow_for_1_2_seconds(look):
    world, _ = facing_one("demon", 6, hp=8, chase=0)
    view = renderer(look).view
    run(world, fire=True)
    run(world, 71)
    frame = view(world, 80, 22)
    assert frame.fg[frame.glyph == ord("7")].tolist() == [colours.YELLOW]
    run(world)
    assert "7" not in text_of(view(world, 80, 22))


def test_a_resisted_hit_says_so():
    world, _ = facing_one("caco", 3, weapons=["incinerator"])
    run(world, fire=True)
    assert "resists" in text_of(renderer("glyphs").view(world, 80, 22))


@both_looks
def test_a_wounded_body_is_darker(look):
    world, foe = facing_one("baron", 4)
    body = body_cells(look, world)
    fresh = renderer(look).view(world, 120, 40, bare=True)
    foe.hp = 1
    wounded = renderer(look).view(world, 120, 40, bare=True)
    assert (wounded.fg[body] >> 8 & 255).mean() < 0.85 * (fresh.fg[body] >> 8 & 255).mean()


@pytest.mark.parametrize(("distance", "steady"), [(1.75, True), (1.85, False)])
def test_a_head_is_steady_within_1_8(distance, steady):
    world, _ = facing_one("imp", distance)
    assert scene_of(world).figures[0].what.steady is steady


def test_a_sprite_faces_eight_ways():
    world, foe = facing_one("imp", 4)
    rotations = []
    for eighth in range(8):
        foe.facing = math.pi + eighth * math.tau / 8
        rotations.append(scene_of(world).figures[0].what.rotation)
    assert rotations[0] == 0
    assert sorted(rotations) == list(range(8))


@both_looks
def test_every_type_has_its_own_look_and_a_frame_for_each_pose(look):
    portrait = renderer(look).portrait
    for pose in ("walk", "windup", "strike", "pain", "death"):
        frames = [portrait(Monster(kind, pose, 0.5), 40, 20) for kind in CATALOG.values()]
        assert len({frame.fg.tobytes() for frame in frames}) == len(CATALOG)


@both_looks
def test_the_axes_arc_is_red_exactly_while_it_can_hit(look):
    world, foe = facing_one("minotaur", 1.2, "aware", god=True)
    foe.start("cooldown", 9)
    began = wait_for(world, "swing")["tick"]
    red = []
    while occupied(foe):
        red += [world.tick - began] * any(
            mark.colour == colours.RED for mark in attack_marks(world)
        )
        assert renderer(look).view(world, 40, 12).rows == 12
        run(world)
    assert red == list(range(24, 36))


def test_a_dash_leaves_afterimages():
    world, foe = facing_one("stalker", 2.9, "aware")
    run_until(world, lambda: foe.phase == "dash")
    assert [figure.opacity < 1 for figure in scene_of(world).figures] == [
        True,
        True,
        False,
    ]


def test_the_snakes_bar_shows_only_while_it_is_up():
    world = draw(hall(20, 12), enemies=[enemy("snake", (9.5, 4.5), boss=True)], god=True)
    snake, view = world.enemies[0], renderer("glyphs").view
    run_until(world, lambda: snake.phase == "ring")
    assert "40/40" not in text_of(view(world, 80, 22))
    assert "Snake is underground" in text_of(view(world, 80, 22))
    assert "! MOVE !" in text_of(view(world, 80, 22))
    assert any(sign[0].text == "! MOVE !" for sign, _ in SIGNS["Warnings"])
    run_until(world, lambda: snake.phase == "exposed")
    assert "40/40" in text_of(view(world, 80, 22))


@pytest.mark.parametrize(("at", "cue"), [((8.5, 9.1), "▶▶"), ((8.5, 7.9), "◀◀"), ((7.9, 8.5), "▼")])
def test_a_hit_is_marked_on_the_edge_that_it_came_from(at, cue):
    world = draw(hall(17, 17, (8, 8)), enemies=[enemy("imp", at, "aware")])
    wait_for(world, "player_hit")
    assert cue in text_of(renderer("glyphs").view(world, 80, 22))


def test_a_level_with_a_giant_has_sky_whatever_its_theme():
    assert draw(hall(), enemies=[enemy("giant")]).ground.sky.any()
    assert not draw(hall(), enemies=[enemy("imp")]).ground.sky.any()


@both_looks
def test_any_moment_draws_at_any_size_and_is_left_unchanged(look):
    world, view = menagerie(3), renderer(look).view
    sizes = [(1, 1), (2, 9), (33, 2), (80, 22), (131, 37)]
    for number, command in enumerate(commands(3, 900)):
        step(world, command)
        if number % 18 == 0:
            before, size = take_snapshot(world), sizes[number // 18 % len(sizes)]
            frame = view(world, *size, states=True, selected=number % 19)
            assert (frame.columns, frame.rows) == size
            assert max(frame.fg.max(), frame.bg.max()) <= 0xFFFFFF
            assert take_snapshot(world) == before


@both_looks
def test_every_theme_looks_different(look):
    frames = [renderer(look).view(draw(hall(), theme=theme), 40, 12) for theme in THEMES]
    assert len({frame.bg.tobytes() for frame in frames}) == len(THEMES)


def test_a_far_dormant_enemy_has_a_label_only_if_it_is_selected():
    world = draw(hall(30), enemies=[enemy("imp", (25.5, 4.5))])
    view = renderer("glyphs").view
    assert "#0" not in text_of(view(world, 80, 22, states=True))
    assert "#0 dormant" in text_of(view(world, 80, 22, states=True, selected=0))


def test_state_labels_never_overprint():
    world = draw(hall(), enemies=[enemy("imp", (x + 0.5, 4.3 + x / 40)) for x in (9, 10, 11)])
    text = text_of(renderer("glyphs").view(world, 80, 22, states=True))
    assert all(f"#{number} dormant" in text for number in range(3))


@pytest.mark.parametrize("size", [(120, 80), (240, 80), (240, 160), (700, 333)])
def test_a_body_covers_the_same_cells_whatever_the_pixels_shape(size):
    world, foe = facing_one("baron", 4)
    raster, view = Raster(120, 40, *size), renderer("sprites").renderer.view
    drawn, foe.unborn = view(world, raster).pixels, True
    places = np.argwhere((drawn != view(world, raster).pixels) & (drawn >= FOCUS))
    box = np.array([places.min(axis=0), places.max(axis=0) + 1]) / size[::-1] * (40, 120)
    assert box[:, 0] == pytest.approx([13, 27.5], abs=1)
    assert box[:, 1].mean() == pytest.approx(60, abs=1.5)


def test_an_enemy_at_arm_s_length_is_seen_whole_under_its_warning():
    world, _ = facing_one("imp", 0.62, "aware", god=True)
    run(world)
    head = np.flatnonzero(body_cells("sprites", world).any(axis=1))[0]
    warning = next(
        n for n, line in enumerate(renderer("sprites").view(world, 120, 40).lines()) if "!" in line
    )
    assert 2 < warning <= head + 1


@both_looks
def test_the_lens_sets_the_field_of_view_the_brightness_and_the_crosshair(look):
    world, cells, seen = facing_one("baron", 5, facing=90)[0], renderer(look), []
    for cells.renderer.lens in (Lens(), Lens(brightness=2, crosshair="wide"), Lens(110, 1, "off")):
        seen.append(cells.view(world, 80, 22))
    plain, bright, wide = seen
    assert [
        frame.lines()[11][38:43].count(mark) for frame, mark in zip(seen, "+[+", strict=True)
    ] == [1, 1, 0]
    assert brightness(bright.bg).mean() > 1.5 * brightness(plain.bg).mean()
    assert brightness(bright.bg)[11, 38] <= 70
    assert differing(plain, wide).mean() > 0.1


def test_a_ring_underfoot_says_to_move_however_far_off_its_maker_is():
    seer = {"base": "overmind", "when": {}, "tasks": {"foresee": 30, "demon_chase": 10}}
    world = draw(hall(20, 12), enemies=[enemy("seer", (14.5, 4.5), "aware")], types={"seer": seer})
    run_until(world, lambda: world.enemies[0].phase == "marking")
    assert "! MOVE !" in text_of(renderer("glyphs").view(world, 80, 22))
