"""Draws the marks that stand for bodies, which are the same on the map, the view and the legend."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from app.films.picture import inks
from app.films.sides import is_match
from app.trials.picture.style import Colour, font
from core.enemy import Enemy
from core.geometry import Point, ahead
from core.world import World

SMOOTHING = 4  # A lone badge is drawn this much larger, and shrunk, to smooth its edge.
LEAST_NUMBERED_RADIUS = 4


def colour_of(world: World, enemy: Enemy) -> Colour:
    """Return the colour of an enemy's side in a match, and otherwise that of its state."""
    if enemy.side in inks.SIDES and is_match(world):
        return inks.SIDES[enemy.side]
    return inks.STATES[enemy.state] if enemy.alive else inks.POST


def draw_badge(
    pen: ImageDraw.ImageDraw, at: Point, radius: float, colour: Colour, text: str
) -> None:
    """Draw a disc with a number or a sign in it."""
    pen.circle(at, radius * 1.16, inks.DARK)
    pen.circle(at, radius, colour)
    if text and radius >= LEAST_NUMBERED_RADIUS:
        size = radius * min(1.45, 2.4 / len(text))
        pen.text(at, text, inks.DARK, font(max(1, round(size)), bold=True), "mm")


def paste_badge(image: Image.Image, at: Point, radius: int, colour: Colour, text: str) -> None:
    """Draw a badge on a picture that will not be shrunk afterwards."""
    badge = _smooth_badge(radius, colour, text)
    corner = round(at[0] - badge.width / 2), round(at[1] - badge.height / 2)
    image.paste(badge, corner, badge)


@lru_cache(256)
def _smooth_badge(radius: int, colour: Colour, text: str) -> Image.Image:
    side = 3 * radius * SMOOTHING
    badge = Image.new("RGBA", (side, side), (*inks.DARK, 0))
    draw_badge(ImageDraw.Draw(badge), (side / 2, side / 2), radius * SMOOTHING, colour, text)
    return badge.reduce(SMOOTHING)


def draw_nose(
    pen: ImageDraw.ImageDraw, at: Point, radius: float, angle: float, colour: Colour
) -> None:
    """Draw the point that shows which way a badge faces. The badge goes over it."""
    corners = ((0, 1.75), (math.pi / 4, 1), (-math.pi / 4, 1))
    pen.polygon([ahead(at, angle + turn, radius * reach) for turn, reach in corners], colour)


def draw_player(pen: ImageDraw.ImageDraw, at: Point, radius: float, angle: float) -> None:
    """Draw the player as an arrowhead."""
    corners = ((0, 1.4), (2.45, 1.25), (math.pi, 0.4), (-2.45, 1.25))
    for growth, colour in ((1.3, inks.DARK), (1.0, inks.WHITE)):
        points = [ahead(at, angle + turn, radius * reach * growth) for turn, reach in corners]
        pen.polygon(points, colour)
