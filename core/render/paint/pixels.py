"""The textured look: two pixels to a cell."""

import numpy as np

from core.level import Level
from core.render.image.art import Art
from core.render.image.frame import Frame, Image, pack, paint_of
from core.render.paint.scenery import Scenery
from core.render.paint.sprites import SpritePainter
from core.render.scene.camera import Camera
from core.render.scene.figures import Figure
from core.render.scene.hand import Hand
from core.render.scene.marks import Mark, project_marks
from core.render.scene.raycast import Hits
from core.world import World

GUN_SCREEN = (320, 168)  # the screen that Doom's weapon sprites are placed on
GUN_SCALE = 1 / 235  # of the view's height, per pixel of theirs
GUN_BRIGHTNESS = 105.0
CLOAKED_OPACITY = 0.45


class PixelPainter:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._sprites = SpritePainter(art)
        self._scenery: tuple[Level, Scenery] | None = None

    def paint(
        self, world: World, camera: Camera, hits: Hits, marks: list[Mark], figures: list[Figure]
    ) -> Frame:
        if self._scenery is None or self._scenery[0] is not world.level:
            self._scenery = world.level, Scenery(world.level, self._art)
        hand = Hand.of(world)
        image = self._scenery[1].paint(camera, hits, muzzle_flash=bool(hand.flash))
        _draw_marks(image, camera, hits, [mark for mark in marks if not mark.height])
        for figure in figures:
            self._sprites.draw(image, camera, hits.depth, figure)
        _draw_marks(image, camera, hits, [mark for mark in marks if mark.height])
        if world.outcome != "dead":
            self._draw_gun(image, camera, hand, CLOAKED_OPACITY if world.player.concealed else 1.0)
        return Frame.from_pixels(pack(image))

    def portrait(self, backdrop: Image, camera: Camera, figure: Figure) -> Frame:
        self._sprites.draw(backdrop, camera, np.full(camera.width, np.inf, np.float32), figure)
        return Frame.from_pixels(pack(backdrop))

    def _draw_gun(self, image: Image, camera: Camera, hand: Hand, opacity: float) -> None:
        gun, view = hand.gun, min(camera.height, camera.width * 0.7)
        scale = view * GUN_SCALE
        centre = camera.width / 2 + hand.sway * view
        bottom = camera.height + hand.drop * view + 1
        for name, frame in ((gun.sprite, hand.frame), (gun.flash_sprite, hand.flash)):
            if frame and (sprite := self._art.sprite(name, frame)):
                top = bottom - (GUN_SCREEN[1] + sprite.top) * scale
                left = centre - (GUN_SCREEN[0] / 2 + sprite.left) * scale
                height, width = (max(1, round(side * scale)) for side in sprite.image.shape[1:])
                key = (name, frame, 0, gun.tint, GUN_BRIGHTNESS)
                corner = round(top), round(left)
                self._sprites.lay(image, sprite, key, corner, (height, width), opacity=opacity)


def _draw_marks(image: Image, camera: Camera, hits: Hits, marks: list[Mark]) -> None:
    rows = np.arange(0.5, camera.height, dtype=np.float32)
    for colour, span, edge, fill in project_marks(marks, camera, hits, rows):
        strength = np.maximum(edge * np.float32(0.95), fill * np.float32(0.45))
        image[:, span] += (paint_of(colour) - image[:, span]) * strength
