"""Works out where on the picture each figure's sprite goes, and the gun's."""

import math
from typing import NamedTuple

from core.render.compiled import Float2, Word2
from core.render.image.art import Art
from core.render.kernels.sprites import Placement, draw_sprite
from core.render.kernels.view import View
from core.render.paint.sprite_images import MISSING, Bounds, Look, SpriteImages
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure, Monster, Thing
from core.render.scene.hand import Hand
from core.render.scene.looks import animations_of

# Figures are exposed brighter than any wall, so that they stand out.
MONSTER_BRIGHTNESS = 172.0
THING_BRIGHTNESS = 160.0
GUN_BRIGHTNESS = 105.0
FADE_DISTANCE = 45.0  # A figure's light falls by one part in this many with each unit of depth.
FAINTEST = 0.62  # Distance never takes it below this.
FLINCH_GLARE = 1.5
NARROWEST_LIMIT = 1.35  # A monster's sprite is squeezed to this width, or to twice its body's.
WIDEST_THING = 3.0

GUN_SCREEN_WIDTH = 320  # Doom's weapon sprites are placed on a screen of this size.
GUN_SCREEN_HEIGHT = 168
GUN_SCALE = 1 / 235  # of the view's height, for each of their texels


class Target(NamedTuple):
    """What sprites are drawn on."""

    view: View
    pixels: Word2
    depths: Float2


class Box(NamedTuple):
    """Where a sprite goes, in samples."""

    left: float
    bottom: float
    width: float
    height: float


class Shade(NamedTuple):
    """The rest of a `Placement`."""

    floor: int
    depth: float
    light: float
    head_light: float
    opacity: float


class SpritePainter:
    def __init__(self, art: Art) -> None:
        self._images = SpriteImages(art)

    def draw(self, target: Target, camera: Camera, figure: Figure) -> None:
        """Draw a figure, and note on it whether it was hidden."""
        what = figure.what
        look, bounds, standing = self._sprite_of(what)
        depth = figure.drawn_depth
        light = max(FAINTEST, 1 - depth / FADE_DISTANCE) * figure.light
        head_light = light
        widest = WIDEST_THING
        if isinstance(what, Monster):
            light = FLINCH_GLARE if what.flinching else light * what.brightness
            head_light = max(1.0, light) if what.steady else light
            widest = max(NARROWEST_LIMIT, 4 * what.kind.radius)

        # Every frame is scaled as the standing one is, which is as tall as the figure.
        texel = figure.height / standing.height
        down = texel * camera.focal_down / depth
        across = min(texel, widest / standing.width) * camera.focal / depth
        bottom = camera.row(depth, figure.ground + figure.feet)
        left = figure.column - bounds.width * across / 2
        if isinstance(what, Thing):
            if what.centred:
                bottom += bounds.height * down / 2
        elif what.pose != "death":
            # Its origin stays where the standing frame's is, so that the body does not jitter.
            bottom -= ((bounds.top - bounds.height) - (standing.top - standing.height)) * down
            left = figure.column - (bounds.left - standing.left + standing.width / 2) * across

        floor = target.view.height
        if figure.feet < 0:
            floor = math.ceil(camera.row(depth, figure.ground))
        box = Box(left, bottom, bounds.width * across, bounds.height * down)
        shade = Shade(floor, figure.depth, light, head_light, float(figure.opacity))
        showed = self._lay(target, look, bounds, box, shade)
        figure.hidden = not showed and bottom > 0 and bottom - box.height < target.view.height

    def draw_gun(self, target: Target, camera: Camera, hand: Hand, opacity: float) -> None:
        raster = camera.raster
        size = min(2 * raster.rows, raster.columns * 0.7)  # in the terminal's columns
        size_across = size * camera.width / raster.columns
        size_down = size * camera.height / (2 * raster.rows)
        centre = camera.width / 2 + hand.sway * size_across
        bottom = camera.height + (hand.drop + 1 / size) * size_down
        across = size_across * GUN_SCALE
        down = size_down * GUN_SCALE
        gun = hand.gun
        shade = Shade(floor=camera.height, depth=0.0, light=1.0, head_light=1.0, opacity=opacity)
        for name, frame in ((gun.sprite, hand.frame), (gun.flash_sprite, hand.flash)):
            bounds = self._images.bounds(name, frame, 0) if frame else None
            if bounds is None:
                continue
            box = Box(
                left=centre - (GUN_SCREEN_WIDTH / 2 + bounds.left) * across,
                bottom=bottom - (GUN_SCREEN_HEIGHT + bounds.top - bounds.height) * down,
                width=bounds.width * across,
                height=bounds.height * down,
            )
            self._lay(target, Look(name, frame, 0, gun.tint, GUN_BRIGHTNESS), bounds, box, shade)

    def _sprite_of(self, what: Monster | Thing) -> tuple[Look, Bounds, Bounds]:
        """Return a figure's look, that frame's bounds, and those of its standing frame."""
        if isinstance(what, Monster):
            kind = what.kind
            look = Look(kind.sprite, what.frame, what.rotation, kind.tint, MONSTER_BRIGHTNESS)
            standing_frame = animations_of(kind.sprite).walk[0]
            colour = kind.body
        else:
            look = Look(what.look.sprite, what.frame, what.rotation, what.tint, THING_BRIGHTNESS)
            standing_frame = what.look.frames[0]
            colour = what.look.colour
        bounds = self._images.bounds(look.name, look.frame, look.rotation)
        standing = self._images.bounds(look.name, standing_frame, 0)
        if bounds and standing:
            return look, bounds, standing
        # Art that lacks the sprite still shows that something is there.
        blob = self._images.bounds(MISSING, "", 0)
        assert blob is not None
        return Look(MISSING, "", 0, colour, THING_BRIGHTNESS), blob, blob

    def _lay(self, target: Target, look: Look, bounds: Bounds, box: Box, shade: Shade) -> bool:
        """Draw a sprite over whole pixels, and not samples, which keeps its outline crisp."""
        if box.height <= 0:
            return False
        across = target.view.samples_across
        down = target.view.samples_down
        # The width follows the rounded height, so that fewer sizes have to be made.
        height = max(1, round(box.height / down))
        width = max(1, round(box.width / across * height * down / box.height))
        left = round((box.left + box.width / 2) / across - width / 2)
        top = round(box.bottom / down) - height
        sprite = self._images.scaled(look, bounds, width, height)
        place = Placement(
            (left - 1) * across, (top - 1) * down, (width + 2) * across, (height + 2) * down, *shade
        )
        return draw_sprite(sprite, place, target.pixels, target.depths)
