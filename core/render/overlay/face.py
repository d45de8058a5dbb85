"""Draws the player's face, which follows their health and looks toward harm."""

import math

import numpy as np

from core.base.clock import ticks
from core.geometry import turn_between
from core.player import MAX_HP
from core.render.image import colours
from core.render.image.art import Art, expose, resize
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, pack, paint_of
from core.world import World

WINCE_TICKS = ticks(1.0)
GLANCE_TICKS = ticks(1.3)
GLANCES = "1012"  # The eyes go ahead, to one side, ahead, and to the other.
SKIN = 0xE8B890
PAPER = 0x17141F  # This matches the background of the side panel.
_EYES = {"STFTL": "◀  ◀ ", "STFTR": " ▶  ▶", "STFOU": " >  <", "STFDE": " x  x", "STFGO": " *  *"}
_MOUTHS = ("\\__/", "----", "----", "/--\\", "/~~\\")


def expression(world: World) -> str:
    """Return the name of the one of Doom's faces that suits the moment."""
    player = world.player
    hurt = max(0, min(4, (MAX_HP - player.kit.hp) * 5 // MAX_HP))
    if world.outcome == "dead":
        return "STFDEAD0"
    if "invuln" in player.timers:
        return "STFGOD0"
    if world.tick - player.hurt_at < WINCE_TICKS:
        turn = turn_between(player.angle, player.hurt_from)
        if abs(turn) < math.pi / 4:
            return f"STFOUCH{hurt}"
        return f"STFTR{hurt}0" if turn > 0 else f"STFTL{hurt}0"
    if world.tick - player.fired_at < ticks(0.5):
        return f"STFKILL{hurt}"
    return f"STFST{hurt}{GLANCES[world.tick // GLANCE_TICKS % len(GLANCES)]}"


def draw_face(name: str, art: Art | None, raster: Raster) -> Frame:
    image = art.picture(name) if art else None
    if image is None:
        return _drawn(name, raster)
    image = resize(image, raster.height, raster.width)
    colour = expose(image[:3], 100, 125) + paint_of(PAPER) * (1 - image[3])
    return Frame.over(pack(colour.astype(np.float32)) | FOCUS, raster)


def _drawn(name: str, raster: Raster) -> Frame:
    """Return the face as characters, for when there is no art."""
    frame = Frame.blank(raster.columns, raster.rows, PAPER)
    hurt = int(next(filter(str.isdigit, name)))
    eyes = _EYES.get(name[:5], " o  o")
    mouth = _MOUTHS[-1 if "DEAD" in name else hurt]
    skin = colours.mix(SKIN, colours.RED, hurt / 5)
    lines = ("╭──────╮", f"│{eyes} │", "│  ,.  │", f"│ {mouth} │", "╰──────╯")
    for row, line in enumerate(lines, (raster.rows - len(lines)) // 2):
        frame.write_centred(raster.columns / 2, row, line, skin, PAPER)
    return frame
