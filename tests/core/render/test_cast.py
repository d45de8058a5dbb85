"""The cast, over any floors and ceilings, and what it hides of sprites."""

import math
import random
import re

import numpy as np
import pytest
from msgspec.structs import replace

from core.catalog.themes import GROUNDS, THEMES
from core.render.image.frame import Raster
from core.render.image.pixels import FOCUS
from core.render.kernels import spans as kinds
from core.render.kernels.spans import read_span
from core.render.kernels.terrain import LIFT_SIDE, RISER
from core.render.kernels.view import height_at, ray_of
from core.render.paint.textures import FLOOR_BRIGHTNESS, flat_image, wall_images
from core.render.renderer import Renderer
from core.render.scene.terrain import PIT_DEPTH
from core.world import Bolt
from tests.core.menagerie import menagerie
from tests.drawn import draw, enemy, hall, ramp, run
from tests.looking import brightness, text_of
from tests.reference.art import SampleArt

RASTER = Raster.of(81, 30)
MIDDLE = 40
both_painters = pytest.mark.parametrize("art", [SampleArt(), None], ids=["textures", "glyphs"])


def spans_of(world, renderer=None):
    scene = (renderer or Renderer(None)).scene(world, RASTER)
    return scene, [read_span(scene.spans, number) for number in range(len(scene.spans))]


def in_column(spans, column, kind):
    return [span for span in spans if span.column == column and span.kind == kind]


def wall_depth(world, column=MIDDLE, renderer=None):
    return in_column(spans_of(world, renderer)[1], column, kinds.WALL)[-1].hit.depth


def marched(scene, column, row):
    """What a pixel shows, found by walking along its ray in small steps."""
    view, terrain = scene.view, scene.terrain
    dx, dy = ray_of(view, column)
    before = int(view.y), int(view.x)
    for depth in np.arange(0.005, 30, 0.005):
        cell = int(view.y + depth * dy), int(view.x + depth * dx)
        height = height_at(view, depth, row)
        if height < terrain.floor[before]:
            return kinds.FLOOR
        if height > terrain.ceiling[before]:
            return kinds.CEILING
        if terrain.solid[cell] or not terrain.floor[cell] <= height <= terrain.ceiling[cell]:
            return kinds.WALL
        before = cell
    raise AssertionError("the ray left the map")


def random_ground(seed):
    """A hall in which every cell has a floor and a ceiling of its own."""
    dice = random.Random(seed)
    world = draw(hall())
    ground = world.ground
    for cell in np.ndindex(ground.floor.shape):
        ground.floor[cell] = dice.choice((0, 0, 0, 0.2, 0.4, 0.6, 1.2))
        ground.ceiling[cell] = ground.floor[cell] + dice.choice((1.0, 1.6, 3, 3, 3))
    world.player.at = dice.uniform(1.5, 18), dice.uniform(1.5, 7)
    world.player.z = ground.floor[int(world.player.at[1]), int(world.player.at[0])]
    world.player.angle = dice.uniform(0, math.tau)
    world.player.pitch = dice.uniform(-0.3, 0.3)
    return world, dice


def test_every_column_stops_where_the_rules_ray_does():
    world = menagerie(1)
    run(world, 20, turn=1, forward=1)
    scene, spans = spans_of(world)
    for column in range(scene.view.width):
        dx, dy = ray_of(scene.view, column)
        distance, cell = world.grid.walls.ray(world.player.at, math.atan2(dy, dx), 99)
        if world.grid.tile(cell) != "D":
            depth = in_column(spans, column, kinds.WALL)[-1].hit.depth
            assert depth * math.hypot(dx, dy) == pytest.approx(distance, abs=1e-3)


def test_a_door_stands_mid_cell_and_slides_aside():
    world = draw("#######\n#@D...#\n#######")
    renderer = Renderer(None)
    assert wall_depth(world, MIDDLE, renderer) == pytest.approx(1.0)
    run(world, 8, use=True)
    assert wall_depth(world, 36, renderer) == pytest.approx(4.5)
    assert wall_depth(world, 55, renderer) == pytest.approx(1.0)
    run(world, 8)
    assert wall_depth(world, MIDDLE, renderer) == pytest.approx(4.5)


@pytest.mark.parametrize("seed", range(6))
def test_spans_cover_each_pixel_once_with_what_its_ray_meets(seed):
    renderer = Renderer(None)
    world, dice = random_ground(seed)
    scene, spans = spans_of(world, renderer)
    shown = np.zeros((scene.view.width, scene.view.height), int)
    covered = np.zeros_like(shown)
    for span in spans:
        if span.kind <= kinds.WALL:
            shown[span.column, span.top : span.bottom] = span.kind
            covered[span.column, span.top : span.bottom] += 1
    assert (covered == 1).all()
    pixels = [(dice.randrange(81), dice.randrange(30)) for _ in range(30)]
    wrong = [pixel for pixel in pixels if shown[pixel] != marched(scene, *pixel)]
    assert len(wrong) <= 1  # The march can step over a corner.


def test_a_line_of_sight_shows_any_number_of_ceilings_and_grates():
    # Each ceiling is lower than the one before, so each shows a wall above it.
    areas = [{"from": (x, 1), "to": (x, 1), "height": 9 - 0.5 * x} for x in range(1, 15)]
    world = draw("#" * 16 + "\n#@" + "=." * 6 + ".#\n" + "#" * 16, areas=areas)
    world.player.pitch = 0.2
    scene = Renderer(None).scene(world, Raster.of(81, 200))
    spans = [read_span(scene.spans, number) for number in range(len(scene.spans))]
    assert len(in_column(spans, MIDDLE, kinds.BARS)) == 6
    assert len(in_column(spans, MIDDLE, kinds.WALL)) > 9


def test_a_pit_is_a_hole_whose_sides_fade_to_black():
    world = draw("\n".join(["#" * 12, "#.._____...#", "#@._____...#", "#.._____...#", "#" * 12]))
    world.player.pitch = -0.2
    renderer = Renderer(SampleArt())
    scene, spans = spans_of(world, renderer)
    column = scene.view.width // 2
    side = in_column(spans, column, kinds.WALL)[0]
    assert (side.hit.depth, scene.terrain.floor[side.y, side.x]) == pytest.approx((6.5, -PIT_DEPTH))
    light = brightness(renderer.view(world, RASTER, bare=True).pixels)[:, 34]
    down = scene.view.samples_down
    assert light[side.top // down + 1] > 40
    assert light[side.top // down + 11] < 15


@pytest.mark.parametrize(("going", "edges"), [(1, 3), (-1, 3), (0, 0)], ids=["up", "down", "flat"])
def test_each_step_has_a_light_edge_going_up_and_going_down(going, edges):
    world = draw(hall(20, 9, (1, 4)))
    renderer = Renderer(SampleArt())
    floor = world.ground.floor
    for x in (4, 6, 8):
        floor[:, x:] += 0.2 * going
    scene, spans = spans_of(world, renderer)
    lines = in_column(spans, scene.view.width // 2, kinds.EDGE)
    assert [line.hit.depth for line in lines] == pytest.approx([2.5, 4.5, 6.5][:edges])
    world.player.watching = True  # This takes the gun out of the way.
    light = brightness(renderer.view(world, RASTER, bare=True).pixels)[:, MIDDLE]
    for line in lines[:1]:
        row = line.top // scene.view.samples_down
        assert max(light[row], light[row + 1]) > 1.25 * light[row + 2]


@both_painters
def test_a_floor_is_darker_the_further_it_lies_below_the_viewer_s(art):
    def light_seen_from(height):
        world = draw(hall(20, 9, (1, 4)))
        world.player.watching = True
        world.player.z = height
        world.player.pitch = -0.3 - height / 4  # This keeps the same floor in the middle.
        frame = Renderer(art).view(world, RASTER, bare=True)
        plane = frame.pixels if art else frame.bg
        return brightness(plane[len(plane) // 2 :]).mean()

    level, step, ledge = map(light_seen_from, (0.0, 0.4, 0.85))
    assert step < 0.92 * level and ledge < 0.75 * level


def test_a_step_s_face_is_darker_than_its_tread_and_owes_nothing_to_the_wall():
    theme = THEMES["stone"]
    art = SampleArt()
    riser = wall_images(theme, art)[RISER]
    other_walls = replace(theme, walls=THEMES["lab"].walls)
    assert np.array_equal(riser, wall_images(other_walls, art)[RISER])
    tread = flat_image(theme.floor, theme.floor_colour, FLOOR_BRIGHTNESS, art)
    assert riser.mean() < 0.75 * tread.mean()


@pytest.mark.parametrize(
    ("floors", "row", "drop"),
    [
        ("66......", ".@......", "1.2"),
        ("64......", "@.......", "0.8"),
        ("6666....", "@.......", None),
        ("642.....", "@.......", None),
        ("66......", "@=......", None),
        ("39......", "@.......", None),
    ],
    ids=["ledge", "after a step", "in plain view", "stairs", "behind bars", "behind a rise"],
)
def test_a_ledge_too_near_to_be_seen_is_spelt_out(floors, row, drop):
    text = text_of(Renderer(None).view(ramp(floors, row), RASTER))
    assert re.findall(r"drop (\S{3})", text) == ([drop] if drop else [])


def test_a_window_has_a_sill_and_a_lintel_across_its_middle():
    areas = [{"from": (1, 1), "to": (7, 3), "height": 3}]
    world = draw("#########\n#...#...#\n#@..%...#\n#...#...#\n#########", areas=areas)
    renderer = Renderer(None)
    scene, spans = spans_of(world, renderer)
    lintel, sill, far = in_column(spans, MIDDLE, kinds.WALL)
    assert [span.hit.depth for span in (lintel, sill, far)] == pytest.approx([3, 3, 6.5])
    assert lintel.bottom == pytest.approx(scene.camera.row(3, 1.6), abs=0.5)
    assert sill.top == pytest.approx(scene.camera.row(3, 0.2), abs=0.5)


@pytest.mark.parametrize(("x", "y"), [(1, 1), (5, 1), (1, 5), (5, 5)])
def test_a_slanted_wall_cuts_off_its_corner(x, y):
    world = draw("#######\n#/.../#\n#.....#\n#..@..#\n#.....#\n#/.../#\n#######")
    world.player.angle = math.atan2(y - 3, x - 3)
    renderer = Renderer(None)
    for column in (MIDDLE - 8, MIDDLE, MIDDLE + 8):
        assert wall_depth(world, column, renderer) == pytest.approx(2 * math.sqrt(2))


def rows_of_body(art, floors="........", row="@...i..."):
    """The first and last rows of cells in which an imp four cells away is drawn, or None."""
    world = ramp(floors, row, i="imp")
    world.enemies[0].z = world.ground.floor_at(world.enemies[0].at)
    world.player.watching = True
    renderer = Renderer(art)
    drawn = renderer.view(world, RASTER, bare=True)
    if art:
        rows = np.flatnonzero((drawn.pixels & FOCUS).any(axis=1)) // 2
    else:
        world.enemies[0].unborn = True
        rows = np.flatnonzero((drawn.fg != renderer.view(world, RASTER, bare=True).fg).any(axis=1))
    return (rows[0], rows[-1]) if rows.size else None


@both_painters
def test_a_step_or_a_sill_hides_the_legs_behind_it_and_a_ledge_hides_all(art):
    head, feet = rows_of_body(art)
    for top, bottom in (rows_of_body(art, "..3....."), rows_of_body(art, "...1....", "@..%i...")):
        assert top == head and bottom < feet - 1
    assert rows_of_body(art, "..7.....") is None


@both_painters
def test_a_body_stands_on_its_own_floor(art):
    rise = np.subtract(rows_of_body(art), rows_of_body(art, "....3333"))
    assert rise == pytest.approx([4, 4], abs=1)


def test_a_lift_is_drawn_where_it_is_and_has_a_look_of_its_own():
    world = ramp("........", lifts=[{"at": [[4, 1]], "to": 0.6}])
    renderer = Renderer(None)
    assert not in_column(spans_of(world, renderer)[1], MIDDLE, kinds.EDGE)
    world.ground.set_height(0, 0.3)
    scene, spans = spans_of(world, renderer)
    side = in_column(spans, MIDDLE, kinds.WALL)[0]
    assert (side.hit.surface, side.hit.depth) == (LIFT_SIDE, 2.5)
    assert side.top == pytest.approx(scene.camera.row(2.5, 0.3), abs=0.5)


@both_painters
def test_each_ground_looks_different_whatever_the_theme(art):
    def floor_of(name):
        world = draw(hall(), areas=[{"from": (1, 1), "to": (18, 7), "ground": name}])
        frame = Renderer(art).view(world, RASTER, bare=True)
        return int((frame.bg if frame.pixels is None else frame.pixels)[-1, 20])

    assert len({floor_of(name) for name in GROUNDS}) == len(GROUNDS)


@both_painters
def test_a_ring_lies_on_its_own_floor(art):
    def first_row_of_ring(floors):
        world = ramp(floors, "@...i...", i="imp")
        world.enemies[0].unborn = True  # Only the ring that selects it is drawn.
        renderer = Renderer(art)
        plain, marked = (renderer.view(world, RASTER, selected=one, bare=True) for one in (None, 0))
        if art:
            return np.flatnonzero((plain.pixels != marked.pixels).any(axis=1))[0] // 2
        return np.flatnonzero((plain.fg != marked.fg).any(axis=1))[0]

    assert first_row_of_ring("........") - first_row_of_ring("..222222") == pytest.approx(2, abs=1)


@both_painters
def test_an_enemy_behind_a_ledge_gets_no_label(art):
    world = draw(hall(20, 9, (1, 4)), enemies=[enemy("imp", (5.5, 4.5))])
    texts = []
    for height in (0, 1.4):
        renderer = Renderer(art)
        world.ground.floor[:, 3] = height
        texts.append("".join(renderer.view(world, RASTER, states=True).lines()))
    assert ["#0 dormant" in text for text in texts] == [True, False]


@both_painters
def test_two_outdoor_themes_share_one_sky(art):
    def sky_over(areas):
        world = draw(hall(20, 9, (1, 4)), theme="garden", areas=areas)
        frame = Renderer(art).view(world, RASTER, bare=True)
        return (frame.bg if frame.pixels is None else frame.pixels)[:6, 30:50]

    assert (sky_over([{"from": (15, 1), "to": (18, 7), "theme": "hell"}]) == sky_over([])).all()


def test_floor_and_wall_are_both_shaded_where_they_meet():
    class Plain(SampleArt):
        def wall(self, name):
            return np.full((4, 64, 64), 120, np.float32)

        flat = wall

    world = draw(hall(6, 9, (1, 4)))
    world.player.watching = True
    renderer = Renderer(Plain())
    raster = Raster.of(160, 45)
    light = brightness(renderer.view(world, raster, bare=True).pixels)[:, 80]
    camera = renderer.scene(world, raster).camera
    foot = int(camera.row(3.5, 0) / camera.samples[1])
    assert light[foot - 1] < 0.8 * light[foot - 16]
    assert light[foot + 1] < 0.9 * light[foot + 10]


def test_a_small_picture_has_several_samples_to_a_pixel_and_a_large_one_has_one():
    world = draw(hall())
    renderer = Renderer(SampleArt())
    assert renderer.scene(world, Raster.of(132, 44)).camera.samples == (2, 2)
    assert renderer.scene(world, Raster.of(172, 49)).camera.samples == (1, 2)
    assert renderer.scene(world, Raster(172, 49, 700, 400)).camera.samples == (1, 1)


@pytest.mark.parametrize(
    ("floors", "row", "beside", "at_edge"),
    [
        ("........", "@...i...", "", ""),
        (".....666", "@....i..", "▲", ""),
        ("..999999", "@.i.....", "▲", "▲"),
        ("aa......", ".@..i...", "▼", "▼"),
    ],
)
def test_arrows_point_from_the_crosshair_to_a_target_above_or_below(floors, row, beside, at_edge):
    world = ramp(floors, row, i="imp")
    world.player.at = world.player.at[0] + 0.3, 1.5
    lines = Renderer(None).view(world, RASTER).lines()
    column = [line[MIDDLE] for line in lines]
    assert column[15] == "×"
    assert "".join(glyph for glyph in (column[14], column[16]) if glyph in "▲▼") == beside
    assert "".join(glyph for glyph in (column[2], column[-1]) if glyph in "▲▼") == at_edge


def test_a_bolt_and_a_blast_are_drawn_at_their_own_heights():
    world = ramp("....5555", "@......i", i="imp")
    world.bolts.append(Bolt((3.5, 1.5), 0, 1, 1, 0, 9, height=1.3))
    world.show("blast", (5.5, 1.5), 0.4)
    figures = Renderer(None).scene(world, RASTER).figures
    assert [figure.ground + figure.feet for figure in figures] == pytest.approx([1.0, 1.4, 1.3])
