"""These pages of the help show each sign of the play screen, in its own colours."""

from app.screens.menus.pages import PagedMenu
from core.render.image.colours import AMBER, CYAN, GREEN, GREY, INK, RED, VIOLET, WHITE, YELLOW
from core.render.maps.player_map import GOAL, WAYPOINT
from core.render.overlay.crosshair import ON_TARGET
from core.world import World
from widgets.ai.pages import Entry, labelled
from widgets.base.text_panel import Line, Span, bar, width_of
from widgets.hud.rack import EMPTY, IN_HAND
from widgets.hud.vitals import hearts

SIGN_COLUMNS = 16

SIGNS: dict[str, list[tuple[Line, str]]] = {
    "Your status": [
        ([*hearts(7), Span(" HP 7")], "These are your hit points. At 0 you die."),
        ([Span("◆2", CYAN)], "This is your armour. Each point stops one whole hit."),
        ([Span("pistol 36")], "This counts all of its rounds, loaded and spare."),
        ([Span("4!", YELLOW), Span("  "), Span(EMPTY, RED)], "That weapon is low, or empty."),
        (
            [Span(IN_HAND, AMBER), Span("2 shotgun", INK, AMBER)],
            "This weapon is in your hand. Its key is 2.",
        ),
        (bar(0.6, 5, GREEN), "You can sprint until this runs out. It fills again."),
        ([Span(f"{GOAL.sample} ↑ 96", GOAL.colour)], "Your goal is this way, 96 steps off."),
        (
            [Span(f"{WAYPOINT.sample} ↑ 5", WAYPOINT.colour)],
            "This leads to a waypoint, on the way to your goal.",
        ),
    ],
    "Aiming": [
        (
            [Span("+  "), Span("×", WHITE, ON_TARGET)],
            "The crosshair turns red if a shot would hit.",
        ),
        ([Span("▲ ▼", WHITE, ON_TARGET)], "Your shot will find an enemy above or below."),
        ([Span("━━━···", AMBER)], "Under the crosshair, this shows that you are reloading."),
        ([Span("3", YELLOW)], "The enemy that you hit has this many HP left."),
        ([Span("resists", CYAN)], "This weapon does nothing to it. Try another."),
        ([Span("shielded", CYAN)], "Hit its warden or, if it has none, dodge until it overheats."),
    ],
    "Warnings": [
        ([Span("!", AMBER)], "That enemy is about to attack. Step away or aside."),
        ([Span("! MOVE !", AMBER)], "An attack is about to land where you stand."),
        ([Span("◀ imp   ▼")], "An enemy is near, out of view: on that side, or behind."),
        ([Span("◀ ! ", INK, AMBER)], "An enemy out of view is about to attack."),
        ([Span("◀ ● ", INK, YELLOW)], "A bolt from out of view will hit you, unless you move."),
        ([Span("◀◀", WHITE, ON_TARGET)], "You were just hit from that side."),
        ([Span("↓ drop 1.2")], "You could not climb back up the ledge ahead."),
    ],
    "Marks in the world": [
        ([Span("amber ring", AMBER)], "A blast, bite, leap or axe will land there."),
        (
            [Span("amber", AMBER), Span(", "), Span("red line", RED)],
            "A gunman is aiming. Step aside once it is red.",
        ),
        ([Span("green thread", GREEN)], "A soul stone will raise that corpse. Break the stone."),
        ([Span("blue link", CYAN)], "The warden at one end shields the enemy at the other."),
        ([Span("violet ring", VIOLET)], "An enemy is about to arrive, or rise."),
        ([Span("violet plate", VIOLET)], "This is a teleporter."),
        ([Span("striped plate", YELLOW)], "This is a lift."),
        ([Span("cracked wall", GREY)], "This is a secret door, which opens when you use it."),
    ],
}


class SignsMenu(PagedMenu):
    def __init__(self, behind: World | None) -> None:
        super().__init__("What the signs mean", behind)

    def sections(self, width: int) -> dict[str, list[Entry]]:
        return {
            title: [_entry(sign, meaning, width) for sign, meaning in signs]
            for title, signs in SIGNS.items()
        }


def _entry(sign: Line, meaning: str, width: int) -> Entry:
    return labelled([*sign, Span(" " * (SIGN_COLUMNS - width_of(sign)))], meaning, width)
