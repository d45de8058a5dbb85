"""Show the player's status as a side panel, or as one line where there is no room for that."""

from core.base.clock import minutes_and_seconds
from core.base.text import cell_width, elided
from core.bot.rank import count_killed
from core.play.pickups import POWER_SECONDS
from core.player import LOW_HP, MAX_STAMINA, Kit, Player
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, TextPanel, bar, flow, paragraph, width_of
from widgets.hud.rack import rack_table, rounds_left
from widgets.hud.vitals import hearts

GAP = "  "  # This parts the items of the one-line bar.
SPRINT_BAR_COLUMNS = 5
TITLE_ROWS = 2
GOAL_ROWS = 2
EXTRAS_ROWS = 2


class HpPanel(TextPanel):
    """The status in the side panel. Within a level, only a new weapon changes its height."""

    def show(
        self, world: World, title: str, goal: str, stand_in: str, *, with_figures: bool
    ) -> None:
        """Leave `with_figures` off when HP and ammunition already stand above, in large figures."""
        player = world.player
        width = self.size.width
        lines = [
            *paragraph(title, width, colours.AMBER)[:TITLE_ROWS],
            _progress(world, width),
            *_exactly(GOAL_ROWS, paragraph(goal, width, colours.YELLOW)),
        ]
        if with_figures:
            lines.append([*hearts(player.kit.hp, gap=" "), _hp_figure(player)])
        lines += [
            _armour(player.kit),
            _sprint(player, width),
            _magazine(player, width),
            *rack_table(player, width),
            *_exactly(EXTRAS_ROWS, flow(_extras(world, stand_in), width)),
        ]
        self.set_lines(lines)


class HpBar(TextPanel):
    """The status on one line, with as much of the level's title as fits at its right end."""

    def show(self, world: World, title: str, goal: str, stand_in: str = "") -> None:
        line = _status_line(world, goal, stand_in, is_terse=False)
        if width_of(line) > self.size.width:
            line = _status_line(world, goal, stand_in, is_terse=True)

        room = self.size.width - width_of(line)
        level_number = title.partition(":")[0]
        for name in (title, level_number):
            padding = room - cell_width(name)
            if padding >= len(GAP):
                line.append(Span(" " * padding + name, colours.GREY))
                break
        self.set_lines([line])


def _status_line(world: World, goal: str, stand_in: str, *, is_terse: bool) -> list[Span]:
    """Return the items of the one-line bar. A terse line gives up words to keep the goal whole."""
    player = world.player
    items: list[Line] = [
        [Span(f"◆{player.kit.armor}", colours.CYAN)],
        _weapon(player, is_terse=is_terse),
        *_extras(world, stand_in),
        [Span(goal, colours.YELLOW)],
    ]
    if player.stamina < MAX_STAMINA:
        label = Span("" if is_terse else "sprint ", colours.GREY)
        items.append([label, *bar(player.stamina / MAX_STAMINA, SPRINT_BAR_COLUMNS, colours.GREEN)])
    line = [*hearts(player.kit.hp), Span(" "), _hp_figure(player)]
    for item in items:
        line += [Span(GAP), *item]
    return line


def _exactly(rows: int, lines: list[Line]) -> list[Line]:
    """Cut the lines to this many, or add blank ones."""
    blanks: list[Line] = [[] for _ in range(rows - len(lines))]
    return lines[:rows] + blanks


def _progress(world: World, width: int) -> Line:
    """Return the difficulty, the kills and the time. The difficulty gives way to the figures."""
    figures = f"kills {count_killed(world)}{GAP}{minutes_and_seconds(world.tick)}"
    difficulty = elided(world.difficulty_name, width - len(figures) - len(GAP))
    return [Span(f"{difficulty}{GAP}{figures}", colours.GREY)]


def _hp_figure(player: Player) -> Span:
    hp = player.kit.hp
    return Span(f"HP {hp}", colours.AMBER if hp <= LOW_HP else colours.WHITE)


def _armour(kit: Kit) -> Line:
    diamonds = "◆" * kit.armor
    return [Span("armour ", colours.GREY), Span(f"{diamonds} {kit.armor}", colours.CYAN)]


def _sprint(player: Player, width: int) -> Line:
    label = Span("sprint ", colours.GREY)
    return [label, *bar(player.stamina / MAX_STAMINA, width - len(label.text), colours.GREEN)]


def _weapon(player: Player, *, is_terse: bool) -> Line:
    """Return the weapon in hand, all of its rounds, and then how many of those are loaded."""
    name = player.kit.in_hand
    title = player.weapon.label if is_terse else name
    if not player.weapon.magazine:
        return [Span(title)]
    if player.is_out_of(name):
        return [Span(f"{title} "), Span("empty", colours.RED)]
    line = [Span(f"{title} "), rounds_left(player, name)]
    if is_terse:
        return line
    if "reload" in player.timers:
        return [*line, Span(" (reloading)", colours.AMBER)]
    return [*line, Span(f" ({player.ammo.loaded} loaded)", colours.GREY)]


def _magazine(player: Player, width: int) -> Line:
    """Return a bar of the rounds that are loaded, which fills again during a reload."""
    if not player.weapon.magazine:
        return [Span("needs no ammo", colours.GREY)]
    if "reload" in player.timers:
        label = Span("reloading ", colours.AMBER)
        return [label, *bar(player.progress("reload"), width - len(label.text), colours.AMBER)]
    label = Span("loaded ", colours.GREY)
    figure = Span(f" {player.ammo.loaded:2}")
    share = player.ammo.loaded / player.weapon.magazine
    return [label, *bar(share, width - width_of([label, figure]), colours.AMBER), figure]


def _extras(world: World, stand_in: str) -> list[Line]:
    """Return an item for each running power, each key held, god mode, and a bot or an agent."""
    player = world.player
    items: list[Line] = []
    for power in POWER_SECONDS:
        if power in player.timers:
            items.append([Span(f"{power} {player.seconds_left(power):.0f}s", colours.VIOLET)])
    for key in player.keys:
        items.append([Span(f"{key} key", colours.KEY_COLOURS[key])])
    if world.god:
        items.append([Span("god", colours.YELLOW)])
    if stand_in:
        items.append([Span(stand_in, colours.CYAN)])
    return items
