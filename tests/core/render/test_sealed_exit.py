"""A sealed exit says what opens it, in words and by its colour."""

import pytest

from app.input.keymap import Keymap
from app.play.coach import prompt
from core.render.image import colours
from core.render.image.frame import Raster
from core.render.maps.player_map import player_map
from core.render.maps.topdown import MapView
from tests.drawn import draw
from tests.looking import renderer


def sealed_by(key):
    return draw("#####\n#.@.X\n#####", exit=key, pickups=[{"type": f"{key}_key", "at": (1.2, 1.5)}])


def test_the_prompt_offers_to_leave_only_once_the_exit_is_open():
    world = sealed_by("blue")
    keymap = Keymap("qwerty", {})
    assert prompt(world, keymap, teaching=False) == "Sealed. Find the blue key"
    world.player.keys.append("blue")
    assert prompt(world, keymap, teaching=False) == "E: leave"


@pytest.mark.parametrize("look", ["sprites", "glyphs"])
def test_the_bars_have_the_colour_of_the_key(look):
    drawing = renderer(look)

    def blue_over_red(key):
        bars = drawing.view(sealed_by(key), 80, 22, bare=True).bg[8:14, 32:48].astype(int)
        return (bars & 255).mean() - (bars >> 16 & 255).mean()

    assert blue_over_red("blue") > 0 > blue_over_red("red")


def test_the_mark_on_the_map_has_it_too():
    world = sealed_by("blue")
    view = MapView.of(world, Raster.of(40, 12), world.player.at, 2)
    legend = player_map(world, view, None, reveal=True, as_text=True).legend
    assert [symbol.paper for symbol in legend if symbol.sample == "X"] == [colours.BLUE]
