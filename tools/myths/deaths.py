"""Breaks a dying figure into its pieces, and drops them in a low and bloody heap."""

import math
from typing import NamedTuple

import numpy as np

from tools.myths.parts import BLOOD, GUTS
from tools.myths.skins import DRIED_BLOOD, noise
from tools.myths.solids import Cloud, Floats, Model, Skin, joined, rotation

BREAKS_AT = 0.3  # A figure holds together until it is this far through its death.
SPRAY = Skin(0x600000, glows=True)
DROPS = 60


class Death(NamedTuple):
    """Describes how a figure comes apart. The lengths are pixels."""

    wound: float  # Its blood spurts from this height.
    width: float  # Its heap reaches this far to either side.
    height: float  # Its heap is no higher than this.
    burst: float = 0.0  # Its pieces are thrown up to this far before they fall.


def dying(pieces: list[Cloud], death: Death, fallen: float) -> Cloud:
    """Return a figure's pieces and its blood, this far from 0 to 1 through its death.

    The last piece is its head, which lands whole at the front, and tells whose heap this is.
    """
    progress = max(0.0, (fallen - BREAKS_AT) / (1 - BREAKS_AT))
    # Every frame draws the same numbers, so that each piece keeps to its own path.
    chance = np.random.RandomState(3)
    *rest, head = pieces
    dropped = [_dropped(piece, death, progress, chance.uniform(-1, 1, 3)) for piece in rest]
    trunk = _bloodied(joined(dropped), fallen, share=0.55)
    body = joined([trunk, _bloodied(_rolled(head, death, progress), fallen, share=0.1)])
    above_ground = body.points[:, 1] >= 0
    return joined([Cloud(*(rows[above_ground] for rows in body)), _blood(death, fallen)])


def _rolled(head: Cloud, death: Death, progress: float) -> Cloud:
    """Return a head on its way to the floor, where it lies askew and half sunk in the heap."""
    centre = head.points.mean(axis=0)
    turn = rotation(pitch=-35 * progress, roll=16 * progress)
    landing = np.array([-0.15 * death.width, 0.55 * death.height, 17])
    place = centre + (landing - centre) * progress**1.25
    points = (head.points - centre) @ turn.T * (1 - 0.15 * progress) + place
    return Cloud(points.astype(np.float32), head.normals @ turn.T, head.paints)


def _dropped(piece: Cloud, death: Death, progress: float, luck: Floats) -> Cloud:
    """Return a piece on its way to its place in the heap. `luck` is three numbers from -1 to 1."""
    centre = piece.points.mean(axis=0)
    offsets = piece.points - centre
    turn = _toppled(offsets, death.height, progress, luck[0])
    offsets = offsets @ turn.T
    thickness = float(np.ptp(offsets[:, 1]))
    x = np.clip(0.6 * centre[0] + 0.4 * death.width * luck[1], -death.width, death.width)
    # What was highest lands on top, and the heap is highest in its middle.
    headroom = death.height * (1 - 0.6 * abs(x) / death.width)
    flattening = min(1.0, headroom / max(thickness, 1.0))
    offsets[:, 1:] *= 1 + (np.array([flattening, 0.6]) - 1) * progress**2
    raised = max(0.0, headroom - thickness) * np.clip(centre[1] / death.wound, 0, 1)
    landing = np.array([x, raised - offsets[:, 1].min(), 0.3 * centre[2] + 3 * luck[2]])
    place = centre + (landing - centre) * progress**1.25
    thrown = np.array([np.sign(centre[0]) * abs(luck[1]), abs(luck[2]), 0])
    place += thrown * death.burst * math.sin(math.pi * progress)
    return Cloud((offsets + place).astype(np.float32), piece.normals @ turn.T, piece.paints)


def _toppled(offsets: Floats, height: float, progress: float, luck: float) -> Floats:
    """Return how a piece has turned. One that is too tall for the heap ends on its side."""
    width, tallness, _ = np.ptp(offsets, axis=0)
    if tallness < 1.3 * height:
        return rotation(roll=30 * luck * progress)
    if width > tallness:
        return rotation(pitch=-65 * progress)
    x, y, _ = offsets.T
    slant = math.degrees(math.atan2(2 * x @ y, x @ x - y @ y)) / 2
    return rotation(roll=(14 * luck - slant) * progress)


def _bloodied(cloud: Cloud, fallen: float, share: float) -> Cloud:
    """Return a body with blood spreading over a share of it, and the light gone from its eyes."""
    x, y, z = cloud.points.T
    paints = cloud.paints.copy()
    stained = noise(x / 3, (y + z) / 4) > 0.7 - share * fallen
    paints[stained] = *DRIED_BLOOD.to_bytes(3), 0, False
    if fallen > 0.5:
        paints[paints[:, 4] > 0] = 0
    return cloud._replace(paints=paints)


def _blood(death: Death, fallen: float) -> Cloud:
    """Return the drops that are in the air, and the pool that they make."""
    model = Model()
    chance = np.random.RandomState(5)
    for angle, speed, size in chance.uniform((-2, 0.1, 0.3), (2, 1, 1), (DROPS, 3)):
        reach = death.width * speed * (0.5 + 0.8 * fallen)
        y = death.wound * (1 - 1.5 * fallen**2) + reach * math.cos(angle)
        if y > 0 and fallen < 1:
            with model.joint((reach * math.sin(angle), y, 18), roll=-math.degrees(angle)):
                model.ball(SPRAY, (0, 0, 0), (0.8 * size, 3 * size**2, 0.6))
    if fallen > 0.5:
        spread = death.width * fallen
        for x, z, size in chance.uniform((-0.8, -0.3, 0.2), (0.8, 0.5, 0.4), (9, 3)):
            model.ball(BLOOD, (x * spread, 0, z * spread), (size * spread, 0.8, size * spread))
            model.ball(GUTS, (0.7 * x * spread, 1.5, z * spread), (12 * size, 8 * size, 3))
    return model.cloud
