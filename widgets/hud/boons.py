"""Shows what a player of the Descent holds: the curse on this depth, and each boon."""

import math

from core.base.clock import LONG_AGO, ticks
from core.catalog.descent.boons import Boon
from core.combat.perks.mines import KEG_REST
from core.combat.perks.turning import TURN_REST
from core.combat.perks.upkeep import WARD
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, width_of

FAMILY_COLOURS = {
    "weapon": colours.AMBER,
    "blow": 0xFF7860,
    "kill": colours.GREEN,
    "guard": colours.CYAN,
}
LIT_TICKS = ticks(0.7)  # A boon's name is lit for this long after it has done something.
SHORTEST_NAME = 3  # Names are cut to no fewer letters than this, to fit on the line.
# Each of these perks is not ready while the player's timer runs.
_TIMERS = {"turn_seconds": TURN_REST, "keg_seconds": KEG_REST, "ward_seconds": WARD}


class BoonBar(TextPanel):
    """One line under the picture. It is there only once the player holds something."""

    def show(self, world: World) -> None:
        course = world.level.course
        self.set_class(bool(course and course.steps), "-holding")
        if course and course.steps:
            self.set_lines([boon_line(world, self.screen.size.width - self.styles.padding.width)])


def boon_line(world: World, width: int) -> Line:
    """Return the curse and the boons. If they are too wide, the boons' names are cut shorter."""
    course = world.level.course
    if course is None or course.curse is None:
        return []
    longest = max(len(boon.name) for boon in course.boons)
    line: list[Span] = []
    for letters in range(longest, SHORTEST_NAME - 1, -1):
        label = "Curse: " if letters == longest else ""
        line = [Span(f"{label}{course.curse.name}", colours.VIOLET), Span(" │", colours.GREY)]
        for boon in course.boons:
            line += [Span(" "), *_boon(world, boon, letters)]
        if width_of(line) <= width:
            break
    return line


def _boon(world: World, boon: Boon, letters: int) -> Line:
    """Return a boon's name, lit if it has just acted, with any count or countdown after it."""
    colour = FAMILY_COLOURS[boon.family]
    perks = boon.perks.given()
    name = boon.name[:letters]
    used_at = max((world.perks_used.get(perk, LONG_AGO) for perk in perks), default=LONG_AGO)
    label = Span(name, colour)
    if world.tick - used_at < LIT_TICKS:
        label = Span(name, colours.INK, colour)
    return [label, Span("".join(_state_of(world, perk) for perk in perks), colours.GREY)]


def _state_of(world: World, perk: str) -> str:
    player = world.player
    if perk in _TIMERS and _TIMERS[perk] in player.timers:
        return f" {math.ceil(player.seconds_left(_TIMERS[perk]))}s"
    if perk == "kills_to_heal" and world.perks:
        return f" {player.kills_counted}/{world.perks.kills_to_heal}"
    if perk == "reprieve_seconds" and perk in world.perks_used:
        return " ✗"
    return ""
