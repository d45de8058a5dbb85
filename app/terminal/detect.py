"""The way to draw is chosen here, from the settings, the environment and the terminal's answers."""

import re
from collections.abc import Mapping
from dataclasses import replace

from app.model.settings import Settings
from app.terminal.abilities import Abilities, Protocol
from core.render.compiled import is_compiled
from widgets.display.cells.blocks import CellKind
from widgets.display.cells.colour import Colors
from widgets.display.display import Display, PixelKind

_TRUECOLOUR_TERMS = ("kitty", "direct", "truecolor", "alacritty", "foot", "ghostty", "wezterm")
_FIRST_TRUECOLOUR_XTERM = 331
RICH_COLOURS = ("truecolor", "256")
UNKNOWN = Abilities()


def detect_colors(environment: Mapping[str, str], abilities: Abilities = UNKNOWN) -> Colors:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term == "dumb":
        return "none"
    in_gnu_screen = "STY" in environment or term.startswith("screen.")
    if in_gnu_screen and "TMUX" not in environment:
        # It passes on its terminal's COLORTERM, but garbles 24-bit colour.
        return "256" if "256" in term or "COLORTERM" in environment else "16"
    if abilities.windows_input or _promises_truecolor(environment):
        return "truecolor"
    return "256" if "256" in term or not term else "16"


def _promises_truecolor(environment: Mapping[str, str]) -> bool:
    term = environment.get("TERM", "")
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return True
    if any(name in term for name in _TRUECOLOUR_TERMS):
        return True
    # Windows Terminal sets no WT_SESSION when it opens as the system's default console.
    on_windows = "WT_SESSION" in environment or environment.get("OS") == "Windows_NT"
    if on_windows and "TMUX" not in environment:
        return True
    xterm_version = re.search(r"\d+", environment.get("XTERM_VERSION", ""))
    if xterm_version is None or not term.startswith("xterm"):
        return False
    return int(xterm_version[0]) >= _FIRST_TRUECOLOUR_XTERM


def pixels_on_offer(abilities: Abilities, window: tuple[int, int]) -> list[Protocol]:
    """Return the ways to show real pixels, the best first. Plain Python is too slow for any."""
    return abilities.protocols(*window) if is_compiled() else []


def choose_display(
    settings: Settings,
    environment: Mapping[str, str],
    abilities: Abilities = UNKNOWN,
    window: tuple[int, int] = (80, 24),
) -> Display:
    """Follow the settings, and choose for those that are on "auto"."""
    colors = detect_colors(environment, abilities)
    cells = _finest_cells(environment, abilities)
    display = Display(
        colors=colors if settings.colors == "auto" else settings.colors,
        ascii=settings.graphics == "ascii",
        cells=cells if settings.cells == "auto" else settings.cells,
        lower_halves=abilities.program == "xterm",
    )
    pixels = _choose_pixels(settings, abilities, window)
    if pixels is None or display.colors not in RICH_COLOURS or not wants_sprites(settings, display):
        return display
    return replace(
        display,
        pixels=pixels,
        cell_size=abilities.cell_size or display.cell_size,
        sixel_colours=abilities.sixel_colours,
        transient_images=abilities.transient_images,
    )


def _finest_cells(environment: Mapping[str, str], abilities: Abilities) -> CellKind:
    if environment.get("TERM_PROGRAM") == "Apple_Terminal":
        return "solid"  # Its rows of blocks show seams.
    return abilities.finest_cells


def _choose_pixels(
    settings: Settings, abilities: Abilities, window: tuple[int, int]
) -> PixelKind | None:
    for protocol in pixels_on_offer(abilities, window):
        if settings.pixels not in ("auto", protocol):
            continue
        if protocol == "kitty" and abilities.shares_memory:
            return "kitty-shared"
        return protocol
    return None


def wants_sprites(settings: Settings, display: Display) -> bool:
    """Say whether to draw sprites. On "auto" they need 256 colours to be clearer than glyphs."""
    if settings.graphics == "auto":
        return display.colors in RICH_COLOURS
    return settings.graphics == "sprites"
