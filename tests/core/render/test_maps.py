import pytest

from core.ai.hearing import shout
from core.play.spawning import bring_in, new_enemy
from core.render.image.frame import Frame, Raster
from core.render.maps.ai_map import LAYERS, ai_map
from core.render.maps.topdown import MapView, player_map
from core.world import Bolt
from tests.drawn import draw, enemy, run, wait_for
from tests.looking import differing, text_of

TWO_ROOMS = """
    ###########
    #@.D......#
    #..#......X
    ###########
"""


def view_of(world):
    return MapView.of(world, Raster.of(66, 30), world.player.at, 2)


def test_the_map_fills_in_as_rooms_are_seen():
    world = draw(TWO_ROOMS)

    def drawn(**how):
        return text_of(player_map(world, view_of(world), None, as_text=True, **how))

    assert "X" not in drawn(reveal=False)
    assert "X" in drawn(reveal=True)
    run(world, 80, forward=1)
    assert "X" in drawn(reveal=False)


@pytest.fixture(scope="module")
def busy_world():
    picture = """
        ################
        #@..i.....c....#
        #..............#
        #####.####.....#
        #.s......#..h..#
        #........#.....#
        ################
    """
    cast = {"i": "imp", "c": enemy("caco", state="aware"), "h": "harpy"}
    cast |= {"s": enemy("stalker", state="aware"), "types": {"imp": {"view": 90}}}
    cast["areas"] = [{"name": "trap", "from": (10, 4), "to": (14, 5)}]
    cast["triggers"] = [{"when": {"enter": "trap"}, "message": "x"}]
    world = draw(picture, respawn=True, god=True, **cast)
    run(world, fire=True)
    run(world, 5)
    wait_for(world, "replan")
    world.bolts.append(Bolt((9.5, 2.5), 0, 1, 1, 0, 9))
    caco, harpy = world.enemies[:2]
    shout(world, caco, caco.at)
    harpy.foe, harpy.has_target = caco.id, True
    world.enemies[2].hp, world.enemies[2].facing = 0, 0
    bring_in(world, new_enemy(world, world.types["imp"], (7.5, 2.5)))
    return world


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_draws_something_of_its_own(busy_world, layer):
    world, view = busy_world, view_of(busy_world)
    stalker = next(foe.id for foe in world.enemies if foe.type.id == "stalker")
    world.enemies[stalker].lkp = (6.5, 5.5)
    bare, layered = (
        ai_map(world, view, layers, stalker, trails=([(3.5, 2.5)], [(4.5, 2.5)]), as_text=False)
        for layers in ([], [layer])
    )
    glyphs = {chr(code) for code in layered.glyph[differing(bare, layered)]}
    assert glyphs & set("←↖↑↗→" if layer == "fights" else LAYERS[layer].glyph[0])


def test_only_printable_characters_enter_a_frame_each_at_its_width():
    frame = Frame.blank(8, 1)
    frame.write(-1, 0, "xa\x1b界\u0301😀é▲ and more", 0)
    assert frame.lines() == ["a?界\u0301😀é▲"]


@pytest.mark.parametrize("as_text", [False, True])
def test_a_map_shows_stairs_ledges_lifts_windows_and_heights_by_characters(as_text):
    world = draw(
        """
        ###############
        #/............X
        #@......%.....#
        #.......#.....#
        #/............#
        ###############
        """,
        floors="""
        ...............
        .........66666.
        ........666666.
        .........66666.
        .....246666666.
        ...............
        """,
        lifts=[{"at": [[8, 1]], "to": 1.2}],
    )
    view = MapView.of(world, Raster.of(60, 12), world.player.at, 1)
    lines = player_map(world, view, None, reveal=True, as_text=as_text).lines()

    def at(x, y):
        column, row = view.cell((x, y))
        return lines[row][column]

    assert [at(5.1, 4.7), at(6.1, 4.7), at(7.5, 4.1), at(8.5, 1.5), at(8.5, 2.5)] == list(
        "≡≡─↕%"
    ), "\n".join(lines)
    assert "1.2" in "".join(lines) and "0.0" in "".join(lines)
    assert (at(1.1, 1.1) == "#") is as_text
