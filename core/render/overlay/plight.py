"""The player's own state, shown over the view: a wound, low health, burning, a reload."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

from core.base.clock import ticks
from core.geometry import cell_of, turn_between
from core.player import LOW_HP
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.pixels import WHOLE, Pixels, darkened, scaled
from core.render.scene.layout import Layout
from core.space import tiles
from core.world import World

Side = Literal["left", "right", "top", "bottom"]
SIDES: tuple[Side, ...] = ("left", "right", "top", "bottom")
HURT_TICKS = ticks(1.0)  # as long as the immunity, so that it comes at most once a second
BLOOD = 0xE01010
STRENGTHS = 8
RELOAD_CELLS = 10


def draw_plight(frame: Frame, world: World, layout: Layout, *, steady: bool) -> None:
    player = world.player
    if player.kit.hp <= LOW_HP and world.outcome == "playing":
        for side in SIDES:
            _tinge(frame, side, BLOOD, 0.13, 0.6)
        frame.write(1, frame.rows - 1, " LOW HEALTH ", colours.WHITE, colours.dim(BLOOD, 0.7))
    if world.grid.tile(cell_of(player.at)) == tiles.LIQUID:
        colour = layout.themes[layout.zone_at(player.at).theme].liquid.colour
        _tinge(frame, "bottom", colour, 0.4, 0.8)
        frame.write_centred(frame.columns / 2, frame.rows * 2 // 3, " ! IT BURNS ! ", colours.AMBER)
    if "teleported" in player.timers and not steady:
        for side in SIDES:
            _tinge(frame, side, colours.VIOLET, 0.25, 1 - player.progress("teleported"))
    if (since := world.tick - player.hurt_at) < HURT_TICKS:
        fade = 0.5 if steady else min(1.0, 1.5 * (1 - since / HURT_TICKS))
        _draw_wound(frame, turn_between(player.angle, player.hurt_from), fade)
    if "reload" in player.timers:
        done = int(player.progress("reload") * (RELOAD_CELLS + 1))
        bar = "━" * done + "·" * (RELOAD_CELLS - done)
        frame.write_centred(frame.columns / 2 + 0.5, frame.rows // 2 + 2, bar, colours.AMBER)


def _draw_wound(frame: Frame, turn: float, strength: float) -> None:
    """On the edge nearest to where the hit came from. Ahead is the top."""
    red = colours.dim(colours.RED, 0.75)
    if math.pi / 4 < abs(turn) < 3 * math.pi / 4:
        _tinge(frame, "right" if turn > 0 else "left", BLOOD, 0.3, strength)
        column, text = (frame.columns - 2, "▶▶") if turn > 0 else (0, "◀◀")
        rows = slice(frame.rows // 3, frame.rows - frame.rows // 3)
        frame.write(column, rows.start, text, colours.WHITE, red)
        frame.repeat_down(slice(max(0, column), column + len(text)), rows)
    else:
        ahead = abs(turn) <= math.pi / 4
        _tinge(frame, "top" if ahead else "bottom", BLOOD, 0.36, strength)
        row, glyph = (0, "▲") if ahead else (frame.rows - 1, "▼")
        text = f" {glyph} " * max(1, frame.columns // 9)
        frame.write_centred(frame.columns / 2 * (1 + math.sin(turn)), row, text, colours.WHITE, red)


def _tinge(frame: Frame, side: Side, colour: int, reach: float, strength: float) -> None:
    """From one edge, fading inward over a share of the view."""
    plane = frame.bg if frame.pixels is None else frame.pixels
    box, kept, added = _fade(plane.shape, side, colour, reach, round(strength * STRENGTHS))
    np.add(scaled(plane[box], kept), added, out=plane[box])


@lru_cache(16)
def _fade(
    shape: tuple[int, int], side: Side, colour: int, reach: float, strength: int
) -> tuple[tuple[slice, slice], Pixels, Pixels]:
    upright, far = side in ("left", "right"), side in ("right", "bottom")
    length = max(1, round(shape[upright] * reach))
    fading = np.linspace(1, 0, length, endpoint=False)[:: -1 if far else 1] ** 1.6
    share = (fading * WHOLE * 0.9 * strength / STRENGTHS).astype(np.uint32)
    share = share[None] if upright else share[:, None].repeat(shape[1], axis=1)
    span = slice(-length, None) if far else slice(length)
    kept = (WHOLE - share) * np.uint32(0x010101) | np.uint32(WHOLE << 24)
    box = (slice(None), span) if upright else (span, slice(None))
    return box, kept, darkened(np.full_like(share, colour), share)
