"""Makes a theme's sky, which goes all the way round, from overhead down to the horizon."""

import numpy as np

from core.catalog.themes import Theme
from core.render.image.art import Art, luma, resize
from core.render.image.pixels import Image, paint_of

SKY_WIDTH = 1024
SKY_HEIGHT = 128
HAZE_ROWS = 12
REPEATS = 4  # A backdrop goes round this many times, as it does in Doom.
# Each wave of cloud has one frequency round the sky, and another up it.
CLOUD_WAVES = ((3, 17), (7, 29), (13, 41), (23, 67))
HILL_WAVES = (5, 11, 23, 47)


def sky_image(theme: Theme, art: Art) -> Image:
    picture = art.picture(theme.backdrop)
    return _hazed(_drawn(theme) if picture is None else _tinted(picture, theme), theme)


def _hazed(sky: Image, theme: Theme) -> Image:
    """Fade the sky to one colour at the horizon.

    From a high place one sees below the horizon, where the bottom row is stretched downward.
    """
    haze = (sky[:, -HAZE_ROWS:].mean(axis=(1, 2), keepdims=True) + paint_of(theme.fog)) / 2
    share = np.linspace(0, 1, HAZE_ROWS, dtype=np.float32)[:, None]
    sky[:, -HAZE_ROWS:] += (haze - sky[:, -HAZE_ROWS:]) * share
    return sky


def _tinted(picture: Image, theme: Theme) -> Image:
    """Return a backdrop in the theme's own colours."""
    picture = resize(picture[:3], SKY_HEIGHT, SKY_WIDTH // REPEATS)
    down = np.linspace(0, 1, SKY_HEIGHT, dtype=np.float32)[:, None]
    high, low = map(paint_of, theme.sky)
    glow = high + (low - high) * down**1.5
    light = luma(picture) / max(20.0, float(luma(picture).mean()))
    sky = picture * 0.5 + glow * (0.3 + 0.4 * np.minimum(light, 2.5))
    # The top row is stretched over everything higher, so the sky fades to one colour there.
    plainness = np.clip(1 - down * 6, 0, 1)
    zenith = sky[:, :16].mean(axis=(1, 2), keepdims=True)
    return np.tile(sky * (1 - plainness) + zenith * plainness, (1, 1, REPEATS))


def _drawn(theme: Theme) -> Image:
    """Return a glow, clouds and far hills, for art that has no skies."""
    turn = np.linspace(0, 2 * np.pi, SKY_WIDTH, endpoint=False)
    down = np.linspace(0, 1, SKY_HEIGHT)[:, None]
    high, low = map(paint_of, theme.sky)
    sky = high + (low - high) * down**2.6 * (0.85 + 0.15 * np.cos(turn))

    clouds = np.zeros((SKY_HEIGHT, SKY_WIDTH))
    for across, up in CLOUD_WAVES:
        wave = np.sin(across * turn + 2.4 * across + 2 * np.sin(up * down + across))
        clouds += wave * np.sin(1.7 * up * down + across) / across**0.4
    sky += (low * 0.8 + 30 - sky) * np.clip(clouds - 0.15, 0, 1) * 0.55

    ridge = 0.86 + sum(np.sin(n * turn + n * n) * 0.13 / n**0.8 for n in HILL_WAVES)
    hills = paint_of(theme.fog) * 0.8 + high * 0.2
    return np.where(down > ridge, hills, sky).astype(np.float32)
