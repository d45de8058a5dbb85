import re

import pytest

from core.ai.hearing import shout
from core.ai.tasks.shield import Ward
from core.ballistics.sight import can_see
from core.play.spawning import bring_in, new_enemy
from core.render.image.frame import Frame, Raster
from core.render.maps import heights
from core.render.maps.ai_map import ai_map
from core.render.maps.layers import LAYERS
from core.render.maps.player_map import BackdropKeeper, player_map
from core.render.maps.topdown import TERRAIN, MapView
from core.render.scene.looks import PICKUPS
from core.world import Bolt, Incoming
from tests.drawn import draw, enemy, hall, run, wait_for
from tests.looking import differing, text_of
from widgets.display.cells.ascii import ascii_for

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
        return text_of(player_map(world, view_of(world), None, as_text=True, **how).frame)

    assert "X" not in drawn(reveal=False)
    assert "X" in drawn(reveal=True)
    run(world, 80, forward=1)
    assert "X" in drawn(reveal=False)


def test_a_kept_map_follows_every_change_in_the_world():
    world = draw(TWO_ROOMS, pickups=[{"type": "armor", "at": (6.5, 1.5)}])
    keeper = BackdropKeeper()
    seen = set()
    for _ in range(30):
        run(world, 5, forward=1)
        kept = player_map(world, view_of(world), None, reveal=False, as_text=True, keeper=keeper)
        fresh = player_map(world, view_of(world), None, reveal=False, as_text=True)
        assert (text_of(kept.frame), kept.legend) == (text_of(fresh.frame), fresh.legend)
        seen.add(text_of(kept.frame))
    assert not world.pickups
    assert len(seen) > 10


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
    world.incoming.append(Incoming(0, (12.5, 2.5), due=999))
    warden = bring_in(world, new_enemy(world, world.types["warden"], (13.5, 1.5)))
    warden.task, warden.phase = "shield", "linking"
    warden.recall(Ward).ally = harpy.id
    return world


TRAILS = ([[(3.5, 2.5), (6.5, 2.5)]], [[(3.5, 2.5), (3.5, 1.5), (8.5, 1.5)]])
# These layers are drawn only for a selected enemy of another type than the stalker.
SELECTED_FOR = {"reach": "caco", "views": "caco"}


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_draws_something_and_only_then_is_in_the_legend(busy_world, layer, as_text):
    world, view = busy_world, view_of(busy_world)
    by_type = {foe.type.id: foe for foe in world.enemies}
    by_type["stalker"].lkp = (6.5, 5.5)
    selected = by_type[SELECTED_FOR.get(layer, "stalker")].id
    bare, layered = (
        ai_map(world, view, layers, selected, trails=TRAILS, as_text=as_text)
        for layers in ([], [layer])
    )
    assert [symbol.layer for symbol in bare.legend if symbol.layer] == []
    assert [symbol.layer for symbol in layered.legend if symbol.layer] == [layer]
    if as_text:
        codes = layered.frame.glyph[differing(bare.frame, layered.frame)]
        assert set(map(chr, codes)) & set(LAYERS[layer].ink.glyphs)
    else:
        has_new_text = differing(bare.frame, layered.frame).any()
        assert has_new_text or (bare.frame.pixels != layered.frame.pixels).any()


@pytest.mark.parametrize(
    "raster", [Raster(1, 1, 1, 2), Raster(30, 9, 15, 9), Raster(30, 9, 210, 140)]
)
def test_every_layer_is_drawn_at_any_size_even_with_a_route_far_off_the_map(busy_world, raster):
    far_trails = ([[(-1e6, 2.5), (1e6, 2.5)] * 50], [])
    view = MapView.of(busy_world, raster, (3.5, 2.5), 2)
    picture = ai_map(busy_world, view, LAYERS, 0, trails=far_trails, as_text=False)
    assert picture.frame.pixels.shape == (raster.height, raster.width)
    assert "path before" in [symbol.label for symbol in picture.legend]


def test_no_two_layers_look_alike_in_ascii():
    samples = [ascii_for(layer.sample_for(as_text=True)) for layer in LAYERS.values()]
    assert len(set(samples)) == len(samples)


def test_the_legend_leaves_out_what_is_out_of_view():
    world = draw("@" + "." * 60 + "D.X")

    def labels(focus):
        view = MapView.of(world, Raster.of(30, 6), focus, 2)
        return [symbol.label for symbol in ai_map(world, view, LAYERS, None, as_text=False).legend]

    assert labels((0, 0)) == ["you"]
    assert labels((62, 0)) == ["door", "exit"]


@pytest.mark.parametrize(("view", "sight"), [(360, 12), (100, 7), (0, 0)])
@pytest.mark.parametrize("at", [(3.3, 2.6), (12.4, 3.3)])
def test_the_cone_covers_the_ground_on_which_the_rules_would_see_you(at, view, sight):
    world = draw(
        """
        ################
        #/.............#
        #@.....#.......#
        #......%.......#
        #..............#
        #..............#
        ################
        """,
        floors="""
        ................
        ..........66666.
        ..........66666.
        ..........66666.
        ....5...........
        ................
        """,
        enemies=[enemy("imp", at, facing=200)],
        types={"imp": {"view": view, "sight": sight}},
    )
    watcher = world.enemies[0]
    raster = Raster(64, 14, 256, 112)
    map_view = MapView.of(world, raster, at, 2)
    bare, shaded = (ai_map(world, map_view, on, 0, as_text=False).frame for on in ([], ["sight"]))
    is_shaded = bare.pixels != shaded.pixels
    wrong = seen = 0
    for y in range(24, 96, 3):
        for x in range(32, 240, 3):
            place = (x + 0.5) / 16, (y + 0.5) / 16
            if not world.grid.walls.solid(x // 16, y // 16):
                world.player.at, world.player.z = place, world.ground.floor_at(place)
                is_seen = can_see(world, watcher, world.player)
                seen += is_seen
                wrong += is_seen != is_shaded[y, x]
    assert wrong <= 0.1 * seen  # Only the edges differ.
    assert bool(seen) == bool(sight)


def test_the_cone_follows_a_door_that_opens():
    world = draw(TWO_ROOMS, enemies=[enemy("imp", (8.5, 1.5))], types={"imp": {"speed": 0}})
    view = view_of(world)

    def is_seen(at):
        column, row = view.cell(at)
        return ai_map(world, view, ["sight"], 0, as_text=True).frame.lines()[row][column] == "·"

    assert not is_seen((2.2, 1.5))
    run(world, 50, forward=1)
    assert is_seen((2.2, 1.5))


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
    drawn = player_map(world, view, None, reveal=True, as_text=as_text)
    lines = drawn.frame.lines()
    labels = {symbol.label for symbol in drawn.legend}
    assert labels == {"you", "stairs", "ledge", "lift", "window", "floor height", "exit"}

    def at(x, y):
        column, row = view.cell((x, y))
        return lines[row][column]

    assert [at(5.1, 4.7), at(6.1, 4.7), at(7.5, 4.1), at(8.5, 1.5), at(8.5, 2.5)] == list(
        "▤▤─↕%"
    ), "\n".join(lines)
    assert "1.2" in "".join(lines) and "0.0" in "".join(lines)
    assert (at(1.1, 1.1) == "#") is as_text


@pytest.mark.parametrize("sign", [heights.STAIR, heights.LIFT])
def test_a_stair_and_a_lift_look_like_no_pickup_or_ground_even_in_ascii(sign):
    others = [*TERRAIN, *(look.glyph for look in PICKUPS.values())]
    assert ascii_for(sign) not in {ascii_for(other) for other in others}


@pytest.mark.parametrize("as_text", [False, True])
def test_every_number_on_a_map_is_a_true_one_wherever_anyone_stands(as_text):
    crowd = [enemy("imp", (1.5 + number, 1.5)) for number in range(12)]
    floors = "\n".join(["." * 16, *[".55555555555555."] * 5, "." * 16])
    world = draw(hall(16, 7, start=(2, 4)), floors=floors, enemies=crowd)
    view = MapView.of(world, Raster.of(32, 7), world.player.at, 2)
    true = {"1.0", *map(str, range(12))}
    seen = set()
    for step in range(3, 29):
        world.player.at = (step / 2, 3.5)
        world.enemies[10].at = (15 - step / 2, 3.5)
        world.enemies[11].at = (15.5 - step / 2, 3.5)
        own = player_map(world, view, (step / 2, 2.5), reveal=True, as_text=as_text)
        for drawn in (own, ai_map(world, view, [], 10, as_text=as_text)):
            text = text_of(drawn.frame)
            numbers = re.findall(r"[0-9.]+", text)
            assert set(numbers) <= true and len(numbers) == len(set(numbers)), text
            assert drawn is not own or set(numbers) <= {"1.0"}, text
            seen.update(numbers)
        assert "10" in numbers, text  # The selected enemy always has its number.
    assert {"1.0", "11"} <= seen


def test_the_legend_names_what_the_star_covers_and_does_not_list_it_apart():
    world = draw(TWO_ROOMS, pickups=[{"type": "blue_key", "at": (6.5, 1.5)}])
    legend = player_map(world, view_of(world), (6.5, 1.5), reveal=True, as_text=True).legend
    assert [(one.sample, one.label) for one in legend if "key" in one.label] == [
        ("★", "goal: blue key")
    ]


@pytest.mark.parametrize("as_text", [False, True])
def test_a_hedge_is_drawn_solid_and_has_no_height_written_on_it(as_text):
    floors = ["." * 16] * 7
    floors[3] = "...8888888888..."
    world = draw(hall(16, 7, start=(2, 5)), floors="\n".join(floors))
    view = MapView.of(world, Raster.of(32, 7), world.player.at, 2)

    def drawn():
        return player_map(world, view, None, reveal=True, as_text=as_text)

    hedge = drawn().frame
    assert hedge.lines()[3][6:26] == ("█" if as_text else " ") * 20
    assert as_text or (hedge.pixels[6:8, 6:26] & 0xFFFFFF == heights.RIDGE.colour).all()
    assert heights.RIDGE in drawn().legend and "1.6" not in text_of(hedge)
