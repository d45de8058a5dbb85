"""The player's settings. The settings file is checked against these fields' type hints."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from core.base.bounds import between

# The world changes sixty times a second, so more frames would show nothing new.
MAX_FPS = 60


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
    # The ghost of the best run on a level races the player.
    ghost: bool = False
    # Turning this off also stops flickering lights and sway.
    flashes: bool = True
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
    # This holds the keys of each action that the player has rebound.
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
