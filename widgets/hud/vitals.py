"""Show health and ammunition in large figures, beside the player's face."""

from functools import lru_cache

from core.player import LOW_HP, MAX_HP, Player
from core.render.image import colours
from core.render.image.art import Art
from core.render.image.lettering import lettering
from core.render.overlay.face import draw_face, expression
from core.world import World
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, Span, TextPanel

HP_PER_HEART = 2
LARGEST_FIGURE = 999  # There is room for three large digits.
# Each character is found by whether its upper and its lower half are lit.
HALF_BLOCKS = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}


def hearts(hp: int, gap: str = "") -> list[Span]:
    """Return whole, half and empty hearts, each followed by `gap`. Those past five are gold."""
    spans = []
    for hp_before in range(0, max(MAX_HP, hp), HP_PER_HEART):
        colour = colours.RED if hp_before < MAX_HP else colours.YELLOW
        if hp >= hp_before + HP_PER_HEART:
            spans.append(Span(f"♥{gap}", colour))
        elif hp > hp_before:
            spans.append(Span(f"◐{gap}", colour))
        else:
            spans.append(Span(f"·{gap}", colours.GREY))
    return spans


@lru_cache(32)
def large_text(text: str, colour: int) -> list[Line]:
    """Return the text in letters that are three rows tall, drawn with half blocks."""
    dots = lettering(text).tolist()
    # A letter is five dots tall, and a blank row on top makes that three whole cells.
    dots.insert(0, [False] * len(dots[0]))
    lines: list[Line] = []
    for upper, lower in zip(dots[::2], dots[1::2], strict=True):
        blocks = "".join(HALF_BLOCKS[halves] for halves in zip(upper, lower, strict=True))
        lines.append([Span(blocks, colour)])
    return lines


class Figures(TextPanel):
    """The player's HP over their hearts, and then all the rounds of the weapon in hand."""

    def show(self, player: Player) -> None:
        hp = player.kit.hp
        health = _figure(f"{hp:02}", colours.RED if hp <= LOW_HP else colours.WHITE, " HP")
        self.set_lines([*health, hearts(hp), *_rounds(player)])


def _rounds(player: Player) -> list[Line]:
    if not player.weapon.magazine:
        return large_text("--", colours.AMBER)
    rounds = player.ammo.rounds
    digits = f"{min(rounds, LARGEST_FIGURE):02}"
    caption = " ammo" if len(digits) == 2 else ""  # A third digit takes its room.
    return _figure(digits, colours.AMBER if rounds else colours.RED, caption)


def _figure(digits: str, colour: int, caption: str) -> list[Line]:
    """Return large digits, with a small caption after their last row."""
    *upper_rows, last_row = large_text(digits, colour)
    return [*upper_rows, [*last_row, Span(caption, colours.GREY)]]


class Face(Picture):
    """The player's face, which is drawn again only when it would look different."""

    _drawn: object = None

    def update(self, world: World, art: Art | None) -> None:
        if not self.place.area:
            return
        wanted = (expression(world), art, self.raster)
        if wanted != self._drawn:
            self._drawn = wanted
            self.show(draw_face(*wanted))
