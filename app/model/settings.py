"""What a player can set. The hints are what the settings file is checked against."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import between

MAX_FPS = 60  # the world has no more pictures than ticks


@dataclass(frozen=True)
class Settings:
    graphics: Literal["auto", "sprites", "glyphs", "ascii"] = "auto"
    colors: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    cells: Literal["auto", "half", "quadrant", "sextant", "octant", "solid"] = "auto"
    pixels: Literal["off", "auto", "kitty", "sixel"] = "off"
    fov: Annotated[int, between(60, 110)] = 75
    brightness: Annotated[int, between(50, 200)] = 100
    crosshair: Literal["cross", "dot", "wide", "off"] = "cross"
    compass: bool = True
    flashes: bool = True  # and flicker, and sway
    fps: Annotated[int, between(1, MAX_FPS)] = MAX_FPS
    sound: bool = True
    volume: Annotated[int, between(0, 100)] = 70
    music: bool = True
    music_volume: Annotated[int, between(0, 100)] = 50
    turn_speed: Annotated[int, between(25, 400)] = 100
    mouse_look: bool = False
    mouse_sensitivity: Annotated[float, between(0.1, 10)] = 1.0
    layout: Literal["qwerty", "azerty", "dvorak", "colemak"] = "qwerty"
    walk: Literal["carry", "latch"] = "carry"
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by action
