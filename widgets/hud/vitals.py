"""Health and ammunition in large figures, beside the player's face."""

from core.player import LOW_HP, Player
from core.render.image import colours
from core.render.image.art import Art
from core.render.image.lettering import lettering
from core.render.overlay.face import draw_face, expression
from core.world import World
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, Span, TextPanel


def large(text: str, colour: int) -> list[Line]:
    """Three rows of half blocks."""
    dots = lettering(text).tolist()
    halves = zip([[False] * len(dots[0]), *dots[1::2]], dots[::2], strict=True)
    return [
        [Span("".join(" ▄▀█"[2 * high + low] for high, low in zip(*pair, strict=True)), colour)]
        for pair in halves
    ]


class Figures(TextPanel):
    def show(self, player: Player) -> None:
        hp, ammo, counted = player.kit.hp, player.ammo, bool(player.weapon.magazine)
        health = large(f"{hp:02}", colours.RED if hp <= LOW_HP else colours.WHITE)
        rounds = large(
            f"{min(ammo.loaded, 99):02}" if counted else "--",
            colours.RED if counted and not ammo.loaded else colours.AMBER,
        )
        health[2] = [*health[2], Span(" HP", colours.GREY)]
        rounds[2] = [*rounds[2], Span(f" /{ammo.reserve}" * counted, colours.GREY)]
        self.set_lines([*health, [], *rounds])


class Face(Picture):
    _showing: object = None

    def look(self, world: World, art: Art | None) -> None:
        if self.place.area and (wanted := (expression(world), art, self.raster)) != self._showing:
            self._showing = wanted
            self.show(draw_face(*wanted))
