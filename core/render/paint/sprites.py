"""Works out where on the picture each figure's sprite goes, and the gun's."""

import math
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from core.render.compiled import Float2, Word2
from core.render.image.art import Art
from core.render.kernels.scenery import Scratch
from core.render.kernels.sprites import Placement, draw_sprite
from core.render.kernels.view import View
from core.render.paint.sprite_images import MISSING, Bounds, Look, SpriteImages
from core.render.scene.camera import Camera
from core.render.scene.figure import HIGHEST_CORPSE, Figure, Monster, Thing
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
SPRITES_KEPT = 2000
NO_FLOOR = 1 << 30

GUN_SCREEN_WIDTH = 320  # Doom's weapon sprites are placed on a screen of this size.
GUN_SCREEN_HEIGHT = 168
GUN_SCALE = 1 / 235  # A texel of a weapon's sprite covers this share of the view's height.


class Target(NamedTuple):
    """Holds the buffers that sprites are drawn on."""

    view: View
    pixels: Word2
    depths: Float2
    scratch: Scratch


class Sprite(Struct, frozen=True):
    """Describes one frame of a figure's art."""

    look: Look
    bounds: Bounds
    standing: Bounds  # Every frame is scaled as this one is, which is as tall as the figure.


class Box(Struct):
    """Says where a sprite goes, in samples, and how it is lit."""

    left: float
    bottom: float
    width: float
    height: float
    floor: int = NO_FLOOR  # It is not drawn from this row down.
    depth: float = 0.0
    light: float = 1.0
    head_light: float = 1.0
    opacity: float = 1.0


def _box_of_thing(camera: Camera, figure: Figure, what: Thing, sprite: Sprite) -> Box:
    depth = figure.depth
    texel = figure.height / sprite.standing.height
    height = sprite.bounds.height * (texel * camera.focal_down / depth)
    across = min(texel, WIDEST_THING / sprite.standing.width) * camera.focal / depth
    width = sprite.bounds.width * across
    bottom = camera.row(depth, figure.ground + figure.feet)
    if what.centred:
        bottom += height / 2
    floor = math.ceil(camera.row(depth, figure.ground)) if figure.feet < 0 else NO_FLOOR
    light = max(FAINTEST, 1 - depth / FADE_DISTANCE) * figure.light
    left = figure.column - width / 2
    return Box(left, bottom, width, height, floor, depth, light, light, figure.opacity)


def _box_of_monster(camera: Camera, figure: Figure, what: Monster, sprite: Sprite) -> Box:
    bounds = sprite.bounds
    standing = sprite.standing
    depth = figure.drawn_depth
    light = max(FAINTEST, 1 - depth / FADE_DISTANCE) * figure.light
    light = FLINCH_GLARE if what.flinching else light * what.brightness
    head_light = max(1.0, light) if what.steady else light

    texel = figure.height / standing.height
    widest = max(NARROWEST_LIMIT, 4 * what.kind.radius)
    down = texel * camera.focal_down / depth
    across = min(texel, widest / standing.width) * camera.focal / depth
    bottom = camera.row(depth, figure.ground + figure.feet)
    if what.is_dead:
        left = figure.column - bounds.width * across / 2
        # Whatever its frames show, it has sunk out of the way by the last of them.
        excess = max(0.0, 1 - HIGHEST_CORPSE / (bounds.height * texel))
        down *= 1 - excess * what.progress**2
    else:
        # Its origin stays where the standing frame's is, so that the body does not jitter.
        bottom -= ((bounds.top - bounds.height) - (standing.top - standing.height)) * down
        left = figure.column - (bounds.left - standing.left + standing.width / 2) * across

    floor = math.ceil(camera.row(depth, figure.ground)) if figure.feet < 0 else NO_FLOOR
    width, height = bounds.width * across, bounds.height * down
    return Box(left, bottom, width, height, floor, figure.depth, light, head_light, figure.opacity)


class SpritePainter:
    def __init__(self, art: Art) -> None:
        self._images = SpriteImages(art)
        self._sprite = lru_cache(SPRITES_KEPT)(self._find_sprite)
        self._sprite_of_thing = lru_cache(SPRITES_KEPT)(self._find_thing)

    def draw(self, target: Target, camera: Camera, figure: Figure) -> None:
        """Draw a figure, and note on it whether it was hidden."""
        if isinstance(figure.what, Thing):
            sprite = self._sprite_of_thing(figure.what)
            box = _box_of_thing(camera, figure, figure.what, sprite)
        else:
            sprite = self._sprite_of_monster(figure.what)
            box = _box_of_monster(camera, figure, figure.what, sprite)
        showed = self._lay(target, sprite.look, sprite.bounds, box)
        figure.hidden = not showed and 0 < box.bottom < target.view.height + box.height

    def draw_gun(self, target: Target, camera: Camera, hand: Hand, opacity: float) -> None:
        raster = camera.raster
        # The size is counted in the terminal's columns.
        size = min(2 * raster.rows, raster.columns * 0.7)
        size_across = size * camera.width / raster.columns
        size_down = size * camera.height / (2 * raster.rows)
        centre = camera.width / 2 + hand.sway * size_across
        bottom = camera.height + hand.drop * size_down + camera.samples[1]
        across = size_across * GUN_SCALE
        down = size_down * GUN_SCALE
        gun = hand.gun
        for name, frame in ((gun.sprite, hand.frame), (gun.flash_sprite, hand.flash)):
            bounds = self._images.bounds(name, frame, 0) if frame else None
            if bounds is None:
                continue
            box = Box(
                left=centre - (GUN_SCREEN_WIDTH / 2 + bounds.left) * across,
                bottom=bottom - (GUN_SCREEN_HEIGHT + bounds.top - bounds.height) * down,
                width=bounds.width * across,
                height=bounds.height * down,
                opacity=opacity,
            )
            self._lay(target, Look(name, frame, 0, gun.tint, GUN_BRIGHTNESS), bounds, box)

    def _find_thing(self, what: Thing) -> Sprite:
        prop = what.look
        pose = prop.sprite, what.frame, what.rotation, what.tint or prop.tint, prop.brightness
        return self._find_sprite(pose, prop.frames[0], prop.colour)

    def _sprite_of_monster(self, what: Monster) -> Sprite:
        kind = what.kind
        pose = kind.sprite, what.frame, what.rotation, kind.tint, MONSTER_BRIGHTNESS
        return self._sprite(pose, animations_of(kind.sprite).walk[0], kind.body)

    def _find_sprite(self, pose: tuple[object, ...], standing_frame: str, colour: int) -> Sprite:
        """Return a pose's sprite. `pose` holds a `Look`'s fields, as a tuple is quicker to make."""
        look = Look._make(pose)
        bounds = self._images.bounds(look.name, look.frame, look.rotation)
        standing = self._images.bounds(look.name, standing_frame, 0)
        if bounds and standing:
            return Sprite(look, bounds, standing)
        # Art that lacks the sprite still shows that something is there.
        blob = self._images.bounds(MISSING, "", 0)
        assert blob is not None
        return Sprite(Look(MISSING, "", 0, colour, THING_BRIGHTNESS), blob, blob)

    def _lay(self, target: Target, look: Look, bounds: Bounds, box: Box) -> bool:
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
            (left - 1) * across,
            (top - 1) * down,
            (width + 2) * across,
            (height + 2) * down,
            box.floor,
            box.depth,
            box.light,
            box.head_light,
            float(box.opacity),
        )
        return draw_sprite(sprite, place, target.pixels, target.depths, target.scratch.texels)
