"""Poses each model for every frame that the game asks of it, and writes them as a WAD."""

import io
import math
import struct
from collections.abc import Callable, Iterator

from PIL import Image, PngImagePlugin

from core.render.scene.looks import MODELLED
from tools.myths import beasts, walkers
from tools.myths.drawing import draw
from tools.myths.parts import BLOOD
from tools.myths.solids import Cloud, Model, Stance

Builder = Callable[[Model, Stance], None]
# Each sprite's model, and the height that it lies at once it has toppled, if it does.
MODELS: dict[str, tuple[Builder, float | None]] = {
    "STLK": (walkers.stalker, 9),
    "CRAB": (beasts.crab, 0),
    "BOMB": (beasts.bomb, None),
    "MDSA": (walkers.medusa, 7),
    "HRPY": (beasts.harpy, 7),
    "GIAN": (walkers.giant, 18),
    "MINO": (walkers.minotaur, 12),
    "SLEP": (beasts.sleipnir, 11),
    "SNAK": (beasts.snake, None),
}


def _stances() -> Iterator[tuple[str, Stance]]:
    for number, frame in enumerate(MODELLED.walk):
        yield frame, Stance(gait=math.tau * number / len(MODELLED.walk))
    for number, frame in enumerate(MODELLED.windup, 1):
        yield frame, Stance(windup=number / len(MODELLED.windup))
    yield MODELLED.strike, Stance(strike=1)
    yield MODELLED.pain, Stance(hurt=1)
    for number, frame in enumerate(MODELLED.death, 1):
        fallen = number / len(MODELLED.death)
        yield frame, Stance(hurt=1 - 0.7 * fallen, fallen=fallen)


def posed(name: str, at: Stance) -> Cloud:
    (build, lying), model, fallen = MODELS[name], Model(), at.fallen**1.5
    if at.fallen and build is not beasts.bomb:
        model.ball(BLOOD, (0, 0, 0), (34 * at.fallen, 0.6, 26 * at.fallen))
    if lying is None:
        build(model, at)
    elif not lying:  # it ends on its back
        with model.joint((0, 32 * fallen, 0), roll=180 * fallen):
            build(model, at)
    else:
        sideways = build is beasts.sleipnir
        place = 3.2 * lying * fallen * (not sideways), lying * fallen, 0
        with model.joint(
            place, -88 * fallen * (not sideways), 75 * fallen, -88 * fallen * sideways
        ):
            build(model, at)
    return model.cloud


def lumps_of(name: str) -> Iterator[tuple[str, bytes]]:
    for frame, stance in _stances():
        cloud = posed(name, stance)
        for view in [0] if stance.fallen else range(1, 9):
            pixels, origin = draw(cloud, -45 * max(0, view - 1))
            offsets, file = PngImagePlugin.PngInfo(), io.BytesIO()
            offsets.add(b"grAb", struct.pack(">ii", *origin))
            Image.fromarray(pixels).save(file, "PNG", pnginfo=offsets)
            yield f"{name}{frame}{view}", file.getvalue()


def lumps() -> Iterator[tuple[str, bytes]]:
    yield "S_START", b""
    for name in MODELS:
        yield from lumps_of(name)
    yield "S_END", b""
