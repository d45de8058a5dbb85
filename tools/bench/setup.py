"""Holds what every table of the benchmark is measured on."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.pty_child import Images

COMMIT = "c9784a2"  # This is the latest release.
REPOSITORY = Path(__file__).parent.parent.parent
WINDOW = (200, 50)
# Each look's flags, and the images that the terminal must claim for it.
LOOKS: dict[str, tuple[str, Images]] = {
    "half blocks": ("--cells half", ""),
    "octants": ("--cells octant", ""),
    "glyphs": ("--graphics glyphs", ""),
    "kitty graphics": ("--pixels kitty", "kitty"),
    "sixel": ("--pixels sixel", "sixel"),
}
BUSY_PLACE = "D...2..@..2...D"


@dataclass(frozen=True)
class Setup:
    rounds: int
    seconds: float
    release: str | None  # This Python has the release installed already.
    level: Path  # This is the release's level 9, so drawing the campaign again leaves it alone.
    busy_level: Path  # This is that level, begun in a tall hall with pools, and with all awake.


def write_levels(folder: Path) -> tuple[Path, Path]:
    """Write the level and the busy level, and return their paths."""
    show = ["git", "-C", str(REPOSITORY), "show", f"{COMMIT}:levels/campaign/09.toml"]
    text = subprocess.check_output(show, encoding="utf-8")
    level = folder / "level.toml"
    level.write_text(text, encoding="utf-8")
    awake = text.replace("@", ".").replace('"dormant"', '"aware"')
    busy_level = folder / "busy.toml"
    busy_level.write_text(awake.replace(BUSY_PLACE.replace("@", "."), BUSY_PLACE), encoding="utf-8")
    return level, busy_level
