"""The title screen and the list of levels show deep views, and never a wall from close up."""

import math

import pytest

from app.play.cinema import postcards
from app.play.cinema.glide import Glide, Viewpoint, depth_of, is_deep, opening_glide
from app.play.cinema.postcards import GLIDE_TICKS, Postcard, Reel
from core.simulation import new_world
from levels.campaign import LAST_LEVEL, campaign_level
from levels.campaign.glides import GLIDES
from tests.drawn import draw, drawn_level

ROOM = """
    ############
    #..........#
    #..........#
    #..........#
    #@.........X
    #..........#
    #..........#
    #..........#
    ############
"""


def test_every_glide_through_the_campaign_has_a_deep_view():
    shallow = []
    for number, texts in GLIDES.items():
        world = new_world(campaign_level(number))
        shallow += [(number, text) for text in texts if not is_deep(world, Glide.parse(text))]
    assert shallow == []


def test_a_near_wall_or_a_high_ledge_makes_a_view_shallow():
    world = draw(ROOM)
    assert depth_of(world, Viewpoint(1.5, 4.5, 0)) == 9
    assert depth_of(world, Viewpoint(9.5, 4.5, 0)) == 1
    ledge = draw(ROOM, floors="\n".join(["....88888888"] * 9))
    assert depth_of(ledge, Viewpoint(1.5, 4.5, 0)) == 2


@pytest.mark.parametrize(
    "text", ["2,4.5,0 -> 10,4.5,0", "0.5,4.5,0 -> 3,4.5,0", "70,4,0 -> 72,4,0"]
)
def test_a_glide_that_nears_a_wall_or_leaves_the_room_gives_way_to_the_start(text, monkeypatch):
    monkeypatch.setattr(postcards, "GLIDES", {1: (text,)})
    assert Postcard(1, drawn_level(ROOM)).glide == Glide.parse("1.5,4.5,0 -> 3.5,4.5,0")


def test_a_start_that_faces_a_wall_is_shown_facing_the_room():
    world = draw(ROOM, facing=180)
    assert is_deep(world, opening_glide(world))


def test_a_start_in_a_closet_gives_way_to_a_place_with_a_view():
    closet = ROOM.replace("#@..", "#@#.").replace("#..........#", "###........#")
    world = draw(closet, pickups=[{"type": "heart", "at": (3.5, 4.5)}])
    assert opening_glide(world).start == Viewpoint(3.5, 4.5, 0)


def test_the_camera_turns_the_shorter_way():
    world = draw(ROOM)
    Glide.parse("2,4,350 -> 4,5,30").place_camera(world, 0.5)
    assert world.player.at == (3, 4.5)
    assert math.degrees(world.player.angle) == pytest.approx(10)


def test_the_title_visits_every_level_and_fades_between_them(monkeypatch):
    level = drawn_level(ROOM)
    monkeypatch.setattr(postcards, "campaign_level", lambda number: level)
    monkeypatch.setattr(postcards, "GLIDES", {1: ("2,4,0 -> 4,4,0", "9,4,180 -> 7,4,180")})
    reel = Reel()
    assert (reel.light, reel.postcard.world.player.at) == (1, (2, 4))
    visited = []
    for _ in range(LAST_LEVEL):
        visited.append(reel.postcard.number)
        reel.advance(GLIDE_TICKS)
        assert reel.light == 0
    assert sorted(visited) == list(range(1, LAST_LEVEL + 1))
    assert reel.postcard.world.player.at == (9, 4)
