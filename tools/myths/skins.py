"""Paints the surface of a solid: its grain, its dirt, and any markings drawn by hand."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from tools.myths.surfaces import Floats, Surface

Grain = Literal["hide", "sinew", "fur", "scales", "bands", "cracks", "smooth"]
DRIED_BLOOD = 0x480608
EMBER = 0xE85000
# In markings, these characters darken or lighten the skin, and a full stop leaves it as it is.
SHADING = {"#": 0.03, "+": 0.33, "-": 0.62, "o": 1.3}
# These paint over it, in a colour that may glow.
INKS = {
    "T": (0xC0B090, False),
    "r": (0x981410, False),
    "R": (0xFF1800, True),
    "O": (EMBER, True),
    "Y": (0xFFB010, True),
    "G": (0x38D800, True),
}
NOISE_PERIOD = 64  # The noise repeats after this many units.
NOISE_STEPS = 8  # Its table has this many entries to a unit.


@dataclass(frozen=True)
class Skin:
    """The surface of a solid. One that glows is drawn in its full colour, whatever the light."""

    colour: int
    grain: Grain = "hide"
    gloss: float = 0.0
    glows: bool = False
    gore: float = 0.0  # About this share of it is stained with blood.
    embers: float = 0.0  # Fire shows through cracks, which widen as this goes from 0 to 1.
    frayed: float = 0.0  # Up to this share of its length is torn from its far end.
    # This is the left half of a picture, a character to a pixel, which hangs from the top of the
    # solid's front. Its last column is the middle of the whole.
    markings: str = ""


def painted(skin: Skin, surface: Surface) -> tuple[Surface, Floats]:
    """Return what fraying leaves of a surface, and each point's colour, gloss and glow."""
    if skin.frayed:
        surface = _frayed(surface, skin.frayed)
    u = surface.along
    v = surface.around
    x, y, z = surface.points.T
    # Dirt and blood lie on a solid as it stands, whichever way its grain runs.
    down = 0.4 * z - y
    across = x + 0.7 * z
    paints = np.empty((len(u), 5), np.float32)
    paints[:, :3] = _rgb(skin.colour)
    paints[:, 3:] = skin.gloss, skin.glows
    speckle = noise(down / 1.2, across / 1.2)
    if skin.gore:
        # The stains are long and narrow, as if they had run down.
        stained = noise(down / 8 + 20, across / 3.5) + 0.3 * speckle - 0.7 + 1.6 * skin.gore
        soaked = np.clip(4 * stained, 0, 1)[:, None]
        paints[:, :3] += (_rgb(DRIED_BLOOD) - paints[:, :3]) * soaked
    dirt = 0.4 * noise(down / 4, across / 3.5 + 30) + 0.28 * speckle
    if skin.grain == "smooth":
        dirt *= 0.6
    paints[:, :3] *= (np.maximum(0.2, 1 + dirt) * _grain(skin.grain, u, v))[:, None]
    if skin.embers:
        heat = 0.22 * skin.embers - np.abs(noise(u / 7, v / 6))
        paints[heat > 0] = *_rgb(EMBER), 0, True
        paints[heat > 0.12] = *_rgb(INKS["Y"][0]), 0, True
    if skin.markings:
        _mark(paints, surface.points, skin.markings.split())
    return surface, paints


def noise(u: Floats, v: Floats) -> Floats:
    """Return a value from -1 to 1 for each place, which changes smoothly over about one unit."""
    table = _noise_table()
    rows = (u * NOISE_STEPS).astype(np.intp) % len(table)
    columns = (v * NOISE_STEPS).astype(np.intp) % len(table)
    return table[rows, columns]


@cache
def _noise_table() -> Floats:
    # `RandomState` is the stream that numpy promises never to change.
    values = np.random.RandomState(9).uniform(-1, 1, (NOISE_PERIOD, NOISE_PERIOD))
    units = np.arange(NOISE_PERIOD)
    places = np.arange(0, NOISE_PERIOD, 1 / NOISE_STEPS)
    for _ in ("across", "down"):
        values = np.array([np.interp(places, units, row, period=NOISE_PERIOD) for row in values]).T
    return values.astype(np.float32)


def _rgb(colour: int) -> list[int]:
    return list(colour.to_bytes(3))


def _frayed(surface: Surface, share: float) -> Surface:
    torn = np.clip(0.5 + 0.8 * noise(surface.along / 30, surface.around / 1.7), 0, 1)
    kept = surface.along <= surface.along.max() * (1 - share * torn)
    return Surface(*(values[kept] for values in surface))


def _grain(grain: Grain, u: Floats, v: Floats) -> Floats:
    """Return how bright the skin is at each point, as a share of its colour."""
    if grain == "fur":
        return 1 + 0.7 * noise(u / 6, v / 1.1)
    if grain == "sinew":
        return np.minimum(1.1, 0.35 + 2.6 * np.abs(noise(u / 16, v / 2.4)))
    if grain == "cracks":
        return np.minimum(1.05, 0.25 + 5 * np.abs(noise(u / 6, v / 5)))
    if grain == "scales":
        lattice = np.abs(np.sin((u + v) * 0.7) * np.sin((u - v) * 0.7))
        saddles = np.abs(np.sin((u + v) * 0.17) * np.sin((u - v) * 0.17)) > 0.55
        return (0.55 + 0.85 * lattice) * np.where(saddles, 0.4, 1)
    if grain == "bands":
        return np.minimum(1.15, 0.15 + 0.55 * (u % 3.4))
    return np.ones_like(u)


def _mark(paints: Floats, points: Floats, lines: list[str]) -> None:
    """Paint a picture, and its mirror image, on the front of a solid."""
    picture = np.array([list(line) for line in lines])
    height, width = picture.shape
    x, y, z = points.T
    rows = (y.max() - y).astype(int)
    columns = width - 1 - np.round(np.abs(x)).astype(int)
    covered = (rows < height) & (columns >= 0) & (z > z.mean() - 1)
    marks = np.full(len(points), ".")
    marks[covered] = picture[rows[covered], columns[covered]]
    for mark, share in SHADING.items():
        paints[marks == mark, :4] *= share
        paints[marks == mark, 4] = False
    for mark, (colour, glows) in INKS.items():
        paints[marks == mark] = *_rgb(colour), 0, glows
