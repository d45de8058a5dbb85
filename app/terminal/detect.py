"""Decides how to draw, from the settings, the environment and the art at hand."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from app.model.settings import Settings
from app.terminal.abilities import Abilities
from widgets.display.cells.colour import Colors
from widgets.display.display import Display

_TRUECOLOUR_TERMS = ("kitty", "direct", "truecolor", "alacritty", "foot", "ghostty", "wezterm")
_FIRST_TRUECOLOUR_XTERM = 331
RICH_COLOURS = ("truecolor", "256")
UNKNOWN = Abilities()


def detect_colors(environment: Mapping[str, str]) -> Colors:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term == "dumb":
        return "none"
    # GNU screen passes on its terminal's COLORTERM, but garbles 24-bit colour.
    if "TMUX" not in environment and ("STY" in environment or term.startswith("screen.")):
        return "256" if "256" in term or "COLORTERM" in environment else "16"
    xterm = re.search(r"\d+", environment.get("XTERM_VERSION", ""))
    if (
        environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or any(name in term for name in _TRUECOLOUR_TERMS)
        or ("WT_SESSION" in environment and "TMUX" not in environment)
        or (xterm and int(xterm[0]) >= _FIRST_TRUECOLOUR_XTERM and term.startswith("xterm"))
    ):
        return "truecolor"
    return "256" if "256" in term or not term else "16"


def pixels_on_offer(
    abilities: Abilities, window: tuple[int, int]
) -> list[Literal["kitty", "sixel"]]:
    """Best first."""
    offers: dict[Literal["kitty", "sixel"], bool] = {
        "kitty": abilities.kitty,
        "sixel": abilities.draws_sixel(*window),
    }
    return [kind for kind, works in offers.items() if works]


def choose_display(
    settings: Settings,
    environment: Mapping[str, str],
    abilities: Abilities = UNKNOWN,
    window: tuple[int, int] = (80, 24),
) -> Display:
    seams = environment.get("TERM_PROGRAM") == "Apple_Terminal"
    finest = "solid" if seams else abilities.finest_cells
    display = Display(
        colors=detect_colors(environment) if settings.colors == "auto" else settings.colors,
        ascii=settings.graphics == "ascii",
        cells=finest if settings.cells == "auto" else settings.cells,
        lower_halves=abilities.name.startswith("XTerm"),
    )
    offers = [k for k in pixels_on_offer(abilities, window) if settings.pixels in ("auto", k)]
    if not offers or display.colors not in RICH_COLOURS or not wants_sprites(settings, display):
        return display
    return replace(
        display,
        pixels="kitty-shared" if offers[0] == "kitty" and abilities.shares_memory else offers[0],
        cell_size=abilities.cell_size or display.cell_size,
        sixel_colours=abilities.sixel_colours,
    )


def wants_sprites(settings: Settings, display: Display) -> bool:
    """Left to choose, sprites need at least 256 colours to be clearer than glyphs."""
    rich_enough = display.colors in RICH_COLOURS
    return settings.graphics == "sprites" or (settings.graphics == "auto" and rich_enough)
