"""Tests how heights, light, terrain and the player's condition are drawn."""

import math
import random

import pytest

from core.catalog.themes import THEMES
from core.render.image.frame import Raster
from core.render.overlay.face import expression
from core.render.renderer import Lens, Renderer
from core.render.scene.layout import Layout
from core.space import tiles
from core.world import Bolt
from tests.drawn import draw, enemy, facing_one, hall, run, run_until
from tests.looking import brightness, differing, freedoom, renderer, text_of

LOOKS = pytest.mark.parametrize("look", ["sprites", "glyphs"])
WHOLE_HALL = {"from": (1, 1), "to": (18, 7)}


def light_of(world, lens=None, drawer=None):
    drawer = drawer or Renderer(freedoom())
    drawer.lens = lens or Lens()
    return float(brightness(drawer.view(world, Raster.of(80, 22), bare=True).pixels).mean())


def test_an_area_leaves_what_it_does_not_set_as_it_lies_beneath():
    areas = [
        WHOLE_HALL | {"height": 4, "light": 0.5},
        {"from": (5, 1), "to": (6, 7), "theme": "hell"},
    ]
    world = draw(hall(), areas=areas)
    layout = Layout(world.level, world.ground.relief)
    at = 5.5, 2
    assert (layout.ceiling_at(at), world.ground.sky[2, 5], layout.light_at(at)) == (4, True, 0.5)
    assert layout.theme_at(at) is THEMES["hell"]


@LOOKS
def test_each_kind_of_ground_looks_different_and_liquids_move(look):
    frames = {}
    for tile in ".=_~,":
        world = draw(hall().replace("@.....", f"@.{tile * 4}"))
        frames[tile] = renderer(look).view(world, 80, 22)
        run(world, 24)
        assert differing(frames[tile], renderer(look).view(world, 80, 22)).any() == (tile in "~,")
    for one, other in ((a, b) for a in frames for b in frames if a < b):
        assert differing(frames[one], frames[other]).sum() > 20
        assert look == "sprites" or frames[one].lines() != frames[other].lines()


@LOOKS
def test_any_mix_of_ground_and_areas_can_be_drawn_from_anywhere(look):
    dice, drawer = random.Random(2), renderer(look)
    for _ in range(6):
        rows = ["".join(dice.choices("....#D3" + "=_~,", k=12)) for _ in range(9)]
        areas = [
            {"from": (dice.randrange(12), dice.randrange(9)), "to": (dice.randrange(12), 8)}
            | {"height": dice.uniform(1.2, 16), "sky": dice.random() < 0.4, "flicker": True}
            for _ in range(12)
        ]
        world = draw(
            "\n".join([*rows, "@" * 1 + "." * 11]), areas=areas, enemies=[enemy("imp", (5.5, 9.5))]
        )
        for cell in dice.sample(world.level.cells(tiles.OPEN), 8):
            world.player.at = cell[0] + dice.choice((0, 0.5)), cell[1] + 0.5
            world.player.angle, world.player.pitch = (
                dice.randrange(8) * math.pi / 4,
                dice.uniform(-0.35, 0.35),
            )
            world.bolts = [Bolt((dice.uniform(0, 12), dice.uniform(0, 10)), 0, 1, 1, 0, 9)]
            assert len(drawer.view(world, 61, 17).lines()) == 17


def test_an_area_s_light_and_a_passing_bolt_change_how_bright_it_is():
    worlds = [
        draw(hall(), areas=[WHOLE_HALL | {"light": light}], enemies=[enemy("caco", (1.5, 1.5))])
        for light in (1, 0.3)
    ]
    drawer = Renderer(freedoom())
    day, night = light_of(worlds[0]), light_of(worlds[1], drawer=drawer)
    worlds[1].bolts.append(Bolt((4.5, 4.5), 0, 1, 1, 0, 9))
    assert day > 1.4 * night and light_of(worlds[1], drawer=drawer) > 1.05 * night
    worlds[1].bolts.clear()
    assert light_of(worlds[1], drawer=drawer) == night


def swings(levels, least):
    """How many times it rises by `least` after falling by as much."""
    count, extreme, rising = 0, levels[0], False
    for level in levels:
        if (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) >= least:
            count, extreme, rising = count + (not rising), level, not rising
    return count


@pytest.mark.parametrize("weapon", ["pistol", "chaingun", "incinerator", "rocket"])
@pytest.mark.parametrize("gap", [1, 14, 21])
def test_no_way_of_firing_pulses_the_view_over_three_times_a_second(weapon, gap):
    areas = [{"from": (1, 1), "to": (4, 3), "flicker": True}]
    world = draw(hall(6, 5, (2, 2)), weapons=[weapon], missiles=True, areas=areas)
    world.player.ammo.loaded, drawer, levels = 999, Renderer(freedoom()), []
    for tick in range(120):
        run(world, fire=tick % gap == 0)
        levels.append(light_of(world, drawer=drawer))
    assert swings(levels, 0.05 * max(levels)) <= 6


def test_with_flashes_off_nothing_flickers_flashes_or_sways():
    world = draw(hall(), areas=[WHOLE_HALL | {"flicker": True}])
    levels = []
    for tick in range(0, 60, 5):
        world.tick, world.player.walked, world.player.fired_at = tick + 100, tick / 10, 90
        levels.append(light_of(world, Lens(steady=True)))
    assert len(set(levels)) == 1


@LOOKS
@pytest.mark.parametrize(("turn", "side"), [(90, 1), (-90, 0)])
def test_a_wound_reddens_the_edge_that_it_came_from(look, turn, side):
    world = draw(hall(9, 9, (4, 4)))
    world.player.hurt_at, world.player.hurt_from = 0, math.radians(turn)
    paper = renderer(look).view(world, 80, 22).bg[2].astype(int)
    redness = (paper >> 16 & 255) - (paper >> 8 & 255)
    edges = redness[:4].mean(), redness[-4:].mean()
    assert edges[side] > 100 > edges[1 - side]
    assert expression(world) == ("STFTL00", "STFTR00")[side]


@LOOKS
def test_low_health_a_reload_and_burning_are_each_spelt_out(look):
    world = draw("####\n#@~#\n####")
    world.player.at, world.player.kit.hp, world.player.ammo.loaded = (2.5, 1.5), 3, 0
    run(world, 29)
    text = text_of(renderer(look).view(world, 80, 22))
    assert all(words in text for words in ("LOW HEALTH", "IT BURNS", "━━━━····"))
    assert expression(world).startswith("STFST3")


@pytest.mark.parametrize("kind", ["imp", "cyber"])
def test_a_warning_at_point_blank_is_beside_the_crosshair(kind):
    world, foe = facing_one(kind, 0.6, god=True)
    run_until(world, lambda: foe.warning)
    assert renderer("glyphs").view(world, 80, 22).lines()[11].count("!") == 2


@pytest.mark.parametrize("columns", [30, 38, 80])
@pytest.mark.parametrize("turn", [-140, 180])
def test_no_mark_of_what_is_behind_covers_the_warning_of_low_health(columns, turn):
    world, _ = facing_one("demon", -2, state="aware")
    run(world, 2)
    world.player.kit.hp = 2
    world.player.hurt_at, world.player.hurt_from = world.tick, math.radians(turn)
    bottom = text_of(renderer("glyphs").view(world, columns, 22)).splitlines()[-1]
    assert "LOW HEALTH" in bottom and "▼" in bottom
