"""Draws the AI map for a film: the ground, the AI panel's own layers, and then the bodies."""

import math

from msgspec.structs import replace
from PIL import Image

from app.films.layout import Layout, cell_pixels
from app.films.picture import badges, ground, inks
from app.films.picture.sheet import Sheet
from app.films.picture.smooth_pen import SmoothPen
from app.films.sides import is_match
from core.enemy import Enemy
from core.geometry import Point
from core.render.image.frame import Raster
from core.render.maps.ai_map import MOST_DETAILED
from core.render.maps.layers import LAYERS, NO_TRAILS, Scene
from core.render.maps.topdown import MapView
from core.world import World

BADGE_RADIUS = 11  # This is for a film of the usual size. A large body's badge is as wide as it.


def draw_map(world: World, layout: Layout, centre: Point, subject: Enemy | None) -> Image.Image:
    sheet = Sheet(layout.map.size, cell_pixels(world.level, layout.map), centre, layout.scale)
    living = [enemy for enemy in world.enemies if enemy.alive]
    living.sort(key=lambda enemy: (enemy is not subject, math.dist(enemy.at, centre)))
    chosen = subject if subject and subject.alive else None
    scene = Scene(world, _view_of(sheet), living[:MOST_DETAILED], chosen, NO_TRAILS)
    pen = SmoothPen(sheet, ~world.grid.walls.mask)

    ground.draw_floors(sheet, world)
    for name in inks.SHADINGS:
        LAYERS[name].draw(scene, pen, LAYERS[name].ink)
    ground.draw_walls(sheet, world)
    ground.draw_things(sheet, world)
    for name in inks.DRAWINGS:
        # In a match, everyone has a guess about someone else, and those would hide the fight.
        is_private = name == "lkp" and is_match(world)
        shown = replace(scene, enemies=scene.enemies[:1]) if is_private else scene
        LAYERS[name].draw(shown, pen, LAYERS[name].ink)
    for enemy in reversed(living):
        if sheet.shows(enemy.at):
            _draw_enemy(sheet, world, enemy, is_subject=enemy is chosen)
    if not world.player.watching:
        at = sheet.pixel(world.player.at)
        badges.draw_player(sheet.pen, at, sheet.length(BADGE_RADIUS), world.player.angle)
    return sheet.finished()


def _view_of(sheet: Sheet) -> MapView:
    """Return a terminal's view of the same cells, from which the layers learn what is shown."""
    zoom = 2  # At this zoom, a cell is two columns wide and one row tall.
    left, top = sheet.point((0, 0))
    across, down = (math.ceil(side / sheet.cell) + 1 for side in sheet.image.size)
    raster = Raster.of(zoom * across, down)
    return MapView(raster, zoom, zoom * math.floor(left), zoom * math.floor(top))


def _draw_enemy(sheet: Sheet, world: World, enemy: Enemy, *, is_subject: bool) -> None:
    at = sheet.pixel(enemy.at)
    radius = max(sheet.length(BADGE_RADIUS), enemy.radius * sheet.cell)
    colour = badges.colour_of(world, enemy)
    if is_subject:
        sheet.pen.circle(at, radius + sheet.length(4.5), inks.WHITE)
    badges.draw_nose(sheet.pen, at, radius * (1.2 if is_subject else 1), enemy.facing, colour)
    badges.draw_badge(sheet.pen, at, radius, colour, str(enemy.id))
