"""Poses each model for every frame that the game asks of it, and writes them as a WAD."""

import io
import math
import struct
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, NamedTuple

from PIL import Image, PngImagePlugin

from core.render.scene.looks import MODELLED
from tools.myths import beasts, walkers
from tools.myths.drawing import draw
from tools.myths.parts import BLOOD
from tools.myths.solids import Cloud, Model, Stance

Builder = Callable[[Model, Stance], None]
VIEWS = 8  # A living figure is drawn from this many sides. A dying one is drawn only from in front.


class Figure(NamedTuple):
    """A myth's model, and how it dies. One that has no `fall` poses its own death."""

    build: Builder
    fall: Literal["backward", "sideways", "over"] | None = None
    rise: float = 0  # Its origin rises by this much as it falls, so that it lies on the floor.
    bleeds: bool = True


MODELS = {
    "STLK": Figure(walkers.stalker, "backward", 9),
    "CRAB": Figure(beasts.crab, "over", 32),
    "BOMB": Figure(beasts.bomb, bleeds=False),
    "MDSA": Figure(walkers.medusa, "backward", 7),
    "HRPY": Figure(beasts.harpy, "backward", 7),
    "GIAN": Figure(walkers.giant, "backward", 18),
    "MINO": Figure(walkers.minotaur, "backward", 12),
    "SLEP": Figure(beasts.sleipnir, "sideways", 11),
    "SNAK": Figure(beasts.snake),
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
        yield frame, Stance(hurt=1 - 0.7 * fallen, fallen=fallen)


def posed(name: str, stance: Stance) -> Cloud:
    """Return the points of this sprite's model in a stance."""
    figure = MODELS[name]
    model = Model()
    if stance.fallen and figure.bleeds:
        model.ball(BLOOD, (0, 0, 0), (34 * stance.fallen, 0.6, 26 * stance.fallen))
    with _falling(model, figure, stance.fallen**1.5):  # The power makes the fall gather speed.
        figure.build(model, stance)
    return model.cloud


def _falling(model: Model, figure: Figure, fallen: float) -> AbstractContextManager[None]:
    """Return the joint that tips the whole figure this far over, from 0 to 1."""
    height = figure.rise * fallen
    if figure.fall == "backward":
        feet = 3.2 * figure.rise * fallen, height, 0  # The feet slide out, to keep it centred.
        return model.joint(feet, pitch=-88 * fallen, yaw=75 * fallen)
    if figure.fall == "sideways":
        return model.joint((0, height, 0), yaw=75 * fallen, roll=-88 * fallen)
    if figure.fall == "over":
        return model.joint((0, height, 0), roll=180 * fallen)
    return nullcontext()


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
