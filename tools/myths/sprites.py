"""Poses each model for every frame that the game asks of it, and writes them as a WAD."""

import io
import math
import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PIL import Image, PngImagePlugin

from core.render.scene.looks import MODELLED
from tools.myths import bomb, crab, giant, harpy, medusa, minotaur, sleipnir, snake, stalker
from tools.myths.deaths import Death, dying
from tools.myths.drawing import draw
from tools.myths.solids import Cloud, Model
from tools.myths.stance import Stance

Builder = Callable[[Model, Stance], None]
VIEWS = 8  # A living figure is drawn from this many sides. A dying one is drawn only from in front.


class Figure(NamedTuple):
    """A myth's model, and how it dies. One that has no `death` poses its own."""

    build: Builder
    death: Death | None = None


MODELS = {
    "STLK": Figure(stalker.build, Death(wound=44, width=26, height=14)),
    "CRAB": Figure(crab.build, Death(wound=30, width=34, height=15, burst=16)),
    "BOMB": Figure(bomb.build),
    "MDSA": Figure(medusa.build, Death(wound=52, width=26, height=14, burst=6)),
    "HRPY": Figure(harpy.build, Death(wound=36, width=26, height=14, burst=9)),
    "GIAN": Figure(giant.build, Death(wound=76, width=42, height=13)),
    "MINO": Figure(minotaur.build, Death(wound=56, width=32, height=14)),
    "SLEP": Figure(sleipnir.build, Death(wound=48, width=38, height=14)),
    "SNAK": Figure(snake.build, Death(wound=66, width=36, height=12)),
}


def _stances() -> Iterator[tuple[str, Stance]]:
    """Yield the letter of each frame, with the stance that it shows."""
    for number, frame in enumerate(MODELLED.walk):
        yield frame, Stance(gait=math.tau * number / len(MODELLED.walk))
    for number, frame in enumerate(MODELLED.windup, 1):
        yield frame, Stance(windup=number / len(MODELLED.windup))
    yield MODELLED.strike, Stance(strike=1)
    yield MODELLED.pain, Stance(hurt=1)
    for number, frame in enumerate(MODELLED.death, 1):
        fallen = number / len(MODELLED.death)
        yield frame, Stance(hurt=max(0.0, 1.4 - 2 * fallen), fallen=fallen)


def posed(name: str, stance: Stance) -> Cloud:
    """Return the points of this sprite's model in a stance."""
    figure = MODELS[name]
    model = Model()
    figure.build(model, stance)
    if stance.fallen and figure.death:
        return dying(model.pieces, figure.death, stance.fallen)
    return model.cloud


def lumps_of(name: str) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the data of each of one sprite's pictures."""
    for frame, stance in _stances():
        cloud = posed(name, stance)
        if stance.fallen:
            yield f"{name}{frame}0", png_of(cloud, yaw=0)
            continue
        for view in range(VIEWS):
            yield f"{name}{frame}{view + 1}", png_of(cloud, yaw=-360 / VIEWS * view)


def png_of(cloud: Cloud, yaw: float) -> bytes:
    """Return one view as a PNG. Its `grAb` chunk holds the origin, as Doom's ports expect."""
    pixels, origin = draw(cloud, yaw)
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"grAb", struct.pack(">ii", *origin))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def lumps() -> Iterator[tuple[str, bytes]]:
    yield "S_START", b""
    for name in MODELS:
        yield from lumps_of(name)
    yield "S_END", b""
