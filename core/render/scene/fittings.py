"""Names the textures from which each style of door and switch is made."""

from typing import NamedTuple

from core.render.scene.coverings import WHOLE, Crop


class Fittings(NamedTuple):
    door: str
    switch: str  # Its texture's name is this after SW1 when it is off, and after SW2 when it is on.
    switch_crop: Crop
    trim: str  # This runs down both edges of a locked door, in the colour of its key.

    def switch_wall(self, *, is_on: bool) -> str:
        return f"SW{2 if is_on else 1}{self.switch}"


# There is one for each style that a theme may name.
FITTINGS = {
    "old": Fittings("WOODMET2", "PSKUL", WHOLE, "DOORYEL2"),
    "machine": Fittings("SPCDOOR1", "PIPE", (24, 38, 40, 54), "LITEYEL1"),
    "living": Fittings("WOODGARG", "SKIN", (8, 30, 56, 54), "DOORYEL2"),
}
LAMP = "LITEYEL1"  # This gives its ribs to a switch's lamp.
PLATE = "METAL2"  # Signs and frames are made of this.


def fitting_walls() -> set[str]:
    names = {LAMP, PLATE}
    for style in FITTINGS.values():
        names |= {style.door, style.trim, *(style.switch_wall(is_on=on) for on in (False, True))}
    return names
