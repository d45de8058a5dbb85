"""The player's status: a side panel, or one line where there is no room for that."""

from core.base.clock import minutes_and_seconds
from core.base.text import cell_width
from core.catalog.weapons import WEAPON_ORDER
from core.play.pickups import POWER_SECONDS
from core.player import LOW_HP, MAX_HP, MAX_STAMINA, Player
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, bar, flow, paragraph, width_of


def hearts(hp: int) -> list[Span]:
    """Two HP to a heart. Those past the usual five are gold."""
    spans = []
    for heart in range(max(MAX_HP, hp + 1) // 2):
        left, colour = hp - 2 * heart, colours.RED if 2 * heart < MAX_HP else colours.YELLOW
        spans.append(
            Span("♥" if left >= 2 else "◐", colour) if left > 0 else Span("·", colours.GREY)
        )
    return spans


def _health(player: Player, gap: str) -> list[Span]:
    hp = player.kit.hp
    spaced = [span._replace(text=span.text + gap) for span in hearts(hp)]
    number = Span(f"{'' if gap else ' '}HP {hp}", colours.AMBER if hp <= LOW_HP else colours.WHITE)
    return [*spaced, number]


def _ammunition(player: Player) -> Span:
    if not player.weapon.magazine:
        return Span("∞")
    if "reload" in player.timers:
        done = int(player.progress("reload") * 6)
        return Span(f"reloading {'━' * done:·<5}", colours.AMBER)
    ammo = player.ammo
    return Span(f"{ammo.loaded}/{ammo.reserve}", colours.WHITE if ammo.loaded else colours.RED)


def _extras(world: World) -> list[Line]:
    player = world.player
    keys = [[Span(f"{key} key", colours.KEY_COLOURS[key])] for key in player.keys]
    powers = [
        [Span(f"{name} {player.seconds_left(name):.0f}s", colours.VIOLET)]
        for name in POWER_SECONDS
        if name in player.timers
    ]
    return [*powers, *keys, *([[Span("god", colours.YELLOW)]] if world.god else [])]


class HpPanel(TextPanel):
    def show(self, world: World, title: str, goal: str) -> None:
        player, kit, width = world.player, world.player.kit, self.size.width
        slots = [
            Span(f"[{key}]", colours.AMBER)
            if name == kit.in_hand
            else Span(f" {key} ", colours.WHITE)
            if name in kit.weapons
            else Span(" · ", TRACK)
            for key, name in enumerate(WEAPON_ORDER, 1)
        ]
        ammunition = _ammunition(player)
        clock = minutes_and_seconds(world.tick)
        self.set_lines(
            [
                *[*paragraph(title, width, colours.AMBER), []][:2],
                [Span(goal, colours.YELLOW)],
                [
                    Span(
                        f"{world.difficulty_name}  kills {world.tally.kills}  {clock}", colours.GREY
                    )
                ],
                [],
                _health(player, " "),
                [
                    Span("armour ", colours.GREY),
                    Span("◆" * kit.armor + f" {kit.armor}", colours.CYAN),
                ],
                [
                    Span("sprint ", colours.GREY),
                    *bar(player.stamina / MAX_STAMINA, width - 7, colours.GREEN),
                ],
                [],
                [Span(kit.in_hand.ljust(width - len(ammunition.text))), ammunition],
                slots,
                *[*flow(_extras(world), width), [], []][:2],
            ]
        )


class HpBar(TextPanel):
    def show(self, world: World, title: str, goal: str) -> None:
        player, width = world.player, self.size.width
        items: list[Line] = [
            _health(player, ""),
            [Span(f"◆{player.kit.armor}", colours.CYAN)],
            [Span(f"{player.kit.in_hand} "), _ammunition(player)],
            *_extras(world),
            [Span(goal, colours.YELLOW)],
        ]
        if player.stamina < MAX_STAMINA:
            items.append(bar(player.stamina / MAX_STAMINA, 5, colours.GREEN))
        line = list(flow(items, 10**6)[0])
        room = width - width_of(line)
        name = title if cell_width(title) + 2 <= room else title.partition(":")[0]
        gap = room - cell_width(name)
        self.set_lines([[*line, Span(" " * gap + name if gap > 0 else "", colours.GREY)]])
