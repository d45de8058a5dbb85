"""List the weapons that the player owns, each with its key and the rounds that it has left."""

import math
from itertools import product

from core.base.text import elided, fitted
from core.catalog.weapons import WEAPONS
from core.player import Player
from core.render.image import colours
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, width_of

LOW_ROUNDS = 2  # A weapon is low once it is down to one magazine, or to this many rounds.
IN_HAND = "▸"
EMPTY = "✗"
# Each pair is what stands before a weapon, and before the one in hand. The roomiest comes first.
DIVIDERS = ((" │ ", f"  {IN_HAND}"), (" │", f" {IN_HAND}"), ("│", IN_HAND))
TABLE_ROWS = (len(WEAPONS) + 1) // 2


class WeaponRack(TextPanel):
    """The weapons on one line, for a window that has no side panel."""

    def show(self, player: Player) -> None:
        # With one weapon there is nothing to choose, so the row is left to the picture.
        self.set_class(len(player.kit.weapons) > 1, "-stocked")
        self.set_lines([rack_line(player, self.screen.size.width - self.styles.padding.width)])


def rack_line(player: Player, width: int) -> Line:
    """Return the weapons side by side. If that is too wide they close up, then lose their names."""
    line: list[Span] = []
    for is_named, (divider, pointer) in product((True, False), DIVIDERS):
        line = []
        for key, name in _owned(player):
            if name == player.kit.in_hand:
                line.append(Span(pointer if line else IN_HAND, colours.AMBER))
            else:
                line.append(Span(divider if line else " ", colours.GREY))
            label = f" {player.arsenal[name].label}" if is_named else ""
            if player.arsenal[name].magazine:
                label += " " if is_named else ":"
            line += _entry(player, name, key, label)
        if width_of(line) <= width:
            break
    return line


def _owned(player: Player) -> list[tuple[int, str]]:
    """Return the key and the name of each weapon that the player has."""
    return [(key, name) for key, name in enumerate(player.arsenal, 1) if name in player.kit.weapons]


def _entry(player: Player, name: str, key: int, label: str) -> Line:
    """Return a weapon's key, label and rounds. For the one in hand, all three are highlighted."""
    rounds = rounds_left(player, name)
    if name == player.kit.in_hand:
        return [Span(f"{key}{label}{rounds.text}", colours.INK, colours.AMBER)]
    return [Span(str(key), colours.AMBER), Span(label, colours.GREY), rounds]


def rack_table(player: Player, width: int) -> list[Line]:
    """Return a row for each weapon, or two columns of them once they would be too many rows."""
    owned = _owned(player)
    if len(owned) <= TABLE_ROWS:
        return [_cell(player, name, key, name, width) for key, name in owned]
    rows: list[list[Span]] = [[] for _ in range(math.ceil(len(owned) / 2))]
    for place, (key, name) in enumerate(owned):
        row = rows[place % len(rows)]
        label = player.arsenal[name].label
        if row:
            row += _cell(player, name, key, label, width - width_of(row))
        else:
            row += [*_cell(player, name, key, label, width // 2), Span("│", TRACK)]
    return list(rows)


def _cell(player: Player, name: str, key: int, label: str, width: int) -> Line:
    """Return a weapon at exactly this width, with its rounds at the right."""
    pointer = Span(IN_HAND if name == player.kit.in_hand else " ", colours.AMBER)
    room = max(0, width - width_of([pointer, *_entry(player, name, key, " ")]))
    return [pointer, *_entry(player, name, key, fitted(elided(f" {label}", room), room) + " ")]


def rounds_left(player: Player, name: str) -> Span:
    """Return a weapon's rounds, loaded and spare together. Low has a `!`, and empty is a cross."""
    if not player.arsenal[name].magazine:
        return Span("")
    if player.is_out_of(name):
        return Span(EMPTY, colours.RED)
    rounds = player.kit.weapons[name].rounds
    return Span(f"{rounds}!", colours.YELLOW) if is_low(player, name) else Span(str(rounds))


def is_low(player: Player, name: str) -> bool:
    return player.kit.weapons[name].rounds <= max(LOW_ROUNDS, player.arsenal[name].magazine)
