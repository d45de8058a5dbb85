"""Shows the player's condition over the view: a wound, low health, burning, a reload."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

from core.base.clock import ticks
from core.base.text import cell_width
from core.geometry import cell_of, turn_between
from core.player import LOW_HP, Player
from core.render.compiled import Float1
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.kernels.finish import tint
from core.render.scene.scene import Scene
from core.space import tiles
from core.world import World

Side = Literal["left", "right", "top", "bottom"]
SIDES: tuple[Side, ...] = ("left", "right", "top", "bottom")
HURT_TICKS = ticks(1.0)  # This is as long as the immunity, so it comes at most once a second.
BLOOD = 0xE01010
DARK_BLOOD = colours.dim(BLOOD, 0.7)
NORTH = -math.pi / 2
STRONGEST_TINT = 0.9  # A tint is this strong at the very edge of the view.
STRENGTH_STEPS = 8  # A tint fades in steps, so that a still picture need not be sent at each tick.
RELOAD_CELLS = 10
LOW_HEALTH = " LOW HEALTH "


def draw_condition(frame: Frame, scene: Scene) -> None:
    world = scene.world
    player = world.player
    if _is_low(world):
        _draw_low_health(frame)
    if _is_burning(world):
        colour = scene.layout.theme_at(player.at).liquid.colour
        _tint_edge(frame, "bottom", colour, reach=0.4, strength=0.8)
        frame.write_centred(frame.columns / 2, frame.rows * 2 // 3, " ! IT BURNS ! ", colours.AMBER)
    if "teleported" in player.timers and not scene.steady:
        strength = 1 - player.progress("teleported")
        for side in SIDES:
            _tint_edge(frame, side, colours.VIOLET, reach=0.25, strength=strength)
    since_hurt = world.tick - player.hurt_at
    if since_hurt < HURT_TICKS:
        strength = _strength_of_wound(since_hurt, steady=scene.steady)
        _draw_wound(frame, world, turn_between(player.angle, player.hurt_from), strength)
    if "reload" in player.timers:
        done = int(player.progress("reload") * (RELOAD_CELLS + 1))
        bar = "━" * done + "·" * (RELOAD_CELLS - done)
        frame.write_centred(frame.columns / 2 + 0.5, frame.rows // 2 + 2, bar, colours.AMBER)
    if news := _weapon_news(player):
        frame.write_centred(
            frame.columns / 2, frame.rows // 2 + 3, news, colours.INK, colours.WHITE
        )


def warn_over_map(frame: Frame, world: World, way_back: str, *, steady: bool) -> None:
    """Show harm over a map that hides the view. `way_back` says how to put the map away."""
    player = world.player
    since_hurt = world.tick - player.hurt_at
    is_hit = since_hurt < HURT_TICKS
    is_burning = _is_burning(world)
    if world.outcome != "playing" or not (is_hit or is_burning or _is_low(world)):
        return
    if frame.pixels is not None:
        frame.pixels = frame.pixels.copy()  # A map keeps its ground for the next frame.
    if _is_low(world):
        _draw_low_health(frame)
    if is_hit:
        # The edge that is marked is the one toward the attacker on the map, whose top is north.
        turn = turn_between(NORTH, player.hurt_from)
        _draw_wound(frame, world, turn, _strength_of_wound(since_hurt, steady=steady))
    if is_hit or is_burning:
        news = "YOU ARE HIT" if is_hit else "IT BURNS"
        text = f" ! {news} !  {way_back} "
        frame.write_centred(frame.columns / 2, frame.rows - 2, text, colours.WHITE, DARK_BLOOD)


def _is_low(world: World) -> bool:
    return world.player.kit.hp <= LOW_HP and world.outcome == "playing"


def _is_burning(world: World) -> bool:
    return world.grid.tile(cell_of(world.player.at)) == tiles.LIQUID


def _draw_low_health(frame: Frame) -> None:
    for side in SIDES:
        _tint_edge(frame, side, BLOOD, reach=0.13, strength=0.6)
    frame.write(0, frame.rows - 1, LOW_HEALTH, colours.WHITE, DARK_BLOOD)


def clear_of_low_health(world: World, middle: float, text: str) -> float:
    """Return where to centre a text on the bottom row, so that it leaves that warning whole."""
    if not _is_low(world):
        return middle
    return max(middle, len(LOW_HEALTH) + cell_width(text) / 2)


def _strength_of_wound(ticks_since: int, *, steady: bool) -> float:
    return 0.5 if steady else min(1.0, 1.5 * (1 - ticks_since / HURT_TICKS))


def _weapon_news(player: Player) -> str:
    """Return what to say of an empty weapon. It goes by the crosshair, where the eye is."""
    in_hand = player.kit.in_hand
    if player.is_out_of(in_hand):
        return f" {in_hand} empty "
    return f" {player.put_away} empty: now {in_hand} " if player.ran_dry else ""


def draw_death(frame: Frame, scene: Scene) -> None:
    """Redden the edges of a dead player's view, and leave its middle clear for the killer."""
    for side in SIDES:
        _tint_edge(frame, side, BLOOD, reach=0.2, strength=0.7)


def _draw_wound(frame: Frame, world: World, turn: float, strength: float) -> None:
    """Mark the edge nearest to where a hit came from. Ahead is the top."""
    red = colours.dim(colours.RED, 0.75)
    if math.pi / 4 < abs(turn) < 3 * math.pi / 4:
        _tint_edge(frame, "right" if turn > 0 else "left", BLOOD, reach=0.3, strength=strength)
        text = "▶▶" if turn > 0 else "◀◀"
        column = frame.columns - len(text) if turn > 0 else 0
        rows = slice(frame.rows // 3, frame.rows - frame.rows // 3)
        frame.write(column, rows.start, text, colours.WHITE, red)
        frame.repeat_down(slice(max(0, column), column + len(text)), rows)
    else:
        is_ahead = abs(turn) <= math.pi / 4
        _tint_edge(frame, "top" if is_ahead else "bottom", BLOOD, reach=0.36, strength=strength)
        text = (" ▲ " if is_ahead else " ▼ ") * max(1, frame.columns // 9)
        middle = frame.columns / 2 * (1 + math.sin(turn))
        if is_ahead:
            frame.write_centred(middle, 0, text, colours.WHITE, red)
        else:
            middle = clear_of_low_health(world, middle, text)
            frame.write_centred(middle, frame.rows - 1, text, colours.WHITE, red)


def _tint_edge(frame: Frame, side: Side, colour: int, *, reach: float, strength: float) -> None:
    """Tint the picture from one edge, fading inward over a share of the view."""
    plane = frame.bg if frame.pixels is None else frame.pixels
    height, width = plane.shape
    strength = round(strength * STRENGTH_STEPS) / STRENGTH_STEPS * STRONGEST_TINT
    if side in ("left", "right"):
        across = _fade(max(1, round(width * reach)), is_rising=side == "right")
        left = width - len(across) if side == "right" else 0
        tint(plane, left, 0, across, _even(height, strength), colour)
    else:
        down = _fade(max(1, round(height * reach)), is_rising=side == "bottom")
        top = height - len(down) if side == "bottom" else 0
        tint(plane, 0, top, _even(width, strength), down, colour)


@lru_cache(32)
def _even(length: int, strength: float) -> Float1:
    return np.full(length, strength, np.float32)


@lru_cache(16)
def _fade(length: int, *, is_rising: bool) -> Float1:
    falling = np.linspace(1, 0, length, endpoint=False, dtype=np.float32) ** np.float32(1.6)
    return falling[::-1].copy() if is_rising else falling
