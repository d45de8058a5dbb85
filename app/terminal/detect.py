"""Decides how to draw, from the settings, the environment and the art at hand."""

import re
from collections.abc import Mapping

from app.model.settings import Settings
from widgets.paint.display import Display
from widgets.paint.palette import Colors

_TRUECOLOUR_TERMS = ("kitty", "direct", "truecolor", "alacritty", "foot", "ghostty", "wezterm")
_FIRST_TRUECOLOUR_XTERM = 331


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


def choose_display(settings: Settings, environment: Mapping[str, str]) -> Display:
    seams = environment.get("TERM_PROGRAM") == "Apple_Terminal"
    return Display(
        colors=detect_colors(environment) if settings.colors == "auto" else settings.colors,
        ascii=settings.graphics == "ascii",
        solid=seams if settings.cells == "auto" else settings.cells == "solid",
    )


def wants_sprites(settings: Settings, display: Display) -> bool:
    """Left to choose, sprites need at least 256 colours to be clearer than glyphs."""
    rich_enough = display.colors in ("truecolor", "256")
    return settings.graphics == "sprites" or (settings.graphics == "auto" and rich_enough)
