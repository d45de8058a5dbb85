"""Between two depths, the player chooses a boon and then a way down, from cards."""

from collections.abc import Callable, Iterator

from rich.text import Text
from textual.containers import Vertical

from app.descent.session import DescentSession
from app.descent.words import count_of_kills, healing_now, who_is_cursed
from app.model.descent.depths import bare_level
from app.model.descent.offers import boons_offered, ways_offered
from app.screens.base import Hint
from app.screens.descent.lines import boon_names, depth_track
from app.screens.menus.box_screen import BoxScreen
from app.screens.menus.menu import FRAME_COLUMNS
from app.terminal.reports import Key, Report
from core.base.clock import minutes_and_seconds
from core.catalog.descent.boons import BOONS, Boon, partners_of
from core.catalog.descent.course import Step, Way
from core.catalog.descent.curses import CURSES
from core.catalog.descent.rewards import REWARDS
from core.render.image import colours
from core.render.overlay.backdrops import dimmed
from core.simulation import new_world
from widgets.base.text_panel import Line, Span, TextPanel, flow, key_hints, width_of
from widgets.descent.cards import GAP, Card, card_row
from widgets.hud.boons import FAMILY_COLOURS
from widgets.hud.vitals import hearts

WIDEST_BOX = 108
NARROWEST_CARD = 22  # If the cards would be narrower than this, only the lit one is shown.
BORDER_ROWS = 2
EMBLEM_SCALES = (2, 1, 0)  # The largest that fits the window is used.
# The arrows move from card to card, and so do the keys that turn, strafe and walk.
STEPS = {
    "left": -1, "turn-left": -1, "strafe-left": -1, "up": -1, "forward": -1,
    "right": 1, "turn-right": 1, "strafe-right": 1, "down": 1, "back": 1, "tab": 1,
}  # fmt: skip


class ChoosingScreen(BoxScreen):
    """Nothing is settled until the way is chosen, so Esc leads back from there to the boons."""

    def __init__(
        self, session: DescentSession, go_down: Callable[[Step], None], pause: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session = session
        self._go_down = go_down
        self._pause = pause
        course = session.course
        self._boons = boons_offered(course)
        self._ways = ways_offered(course)
        self._below = new_world(bare_level(course.seed, course.depth + 1))
        self._boon: Boon | None = None  # This is set while the ways are shown.
        self._lit = 0
        self._fresh_key_seen = False
        self._notices = list(session.problems)
        session.problems.clear()

        self.text = TextPanel(id="menu-text")
        self.box = Vertical(self.text, id="box", classes="floating")

    def draw(self) -> None:
        """Show the first room of the depth below, behind the box."""
        if self.backdrop.frame is None and self.backdrop.place.area:
            view = self.environment.renderer.view(self._below, self.backdrop.raster, bare=True)
            self.backdrop.show(dimmed(view))

    # What is shown.

    def rebuild(self) -> None:
        window = self.app.size
        self._too_small.check(window)
        box_width = min(window.width, WIDEST_BOX)
        self.box.styles.width = box_width
        lines, is_alone = self._lines(box_width - FRAME_COLUMNS, window.height - BORDER_ROWS)
        heading = "Choose a way down" if self._boon else "Choose a boon"
        if is_alone:
            heading += f" ({self._lit + 1} of {len(self._cards())})"
        self.box.border_title = Text(heading)
        if len(lines) != len(self.text.lines):
            self.redraw()
        self.text.set_lines(lines)

    def _lines(self, width: int, height: int) -> tuple[list[Line], bool]:
        """Return the fullest text that fits the box, and whether it has only the lit card."""
        for lines, is_alone in self._layouts(width):  # noqa: B007
            if len(lines) <= height:
                break
        return [_centred(line, width) for line in lines], is_alone

    def _layouts(self, width: int) -> Iterator[tuple[list[Line], bool]]:
        """Yield ever shorter texts: without the emblems, the status, and then the other cards."""
        cards = self._cards()
        above = [*self._status(width), []]
        notices: list[Line] = [[Span(notice, colours.AMBER)] for notice in self._notices[-1:]]
        hints = key_hints(self.legible(self._hints()), width)
        below = [*self._held(width), *notices, *hints]

        card_width = (width + len(GAP)) // len(cards) - len(GAP)
        if card_width >= NARROWEST_CARD:
            for scale in EMBLEM_SCALES:
                row = card_row(cards, self._lit, range(len(cards)), card_width, scale)
                yield [*above, *row, *below], False
            yield [*row, *hints], False
        for scale in EMBLEM_SCALES:
            row = card_row(cards, self._lit, [self._lit], width, scale)
            yield [*above, *row, *below], True
        yield [*row, *hints], True
        brief = card_row(self._cards(is_brief=True), self._lit, [self._lit], width, 0)
        yield [*brief, *hints], True
        yield brief, True

    def _status(self, width: int) -> list[Line]:
        """Return how far the run has got, and the state that the player is in."""
        world = self._session.world
        totals = self._session.run.earlier.adding(world)
        depth = self._session.course.depth
        kit = world.player.kit
        figures = f"{minutes_and_seconds(totals.ticks)}, {count_of_kills(totals.kills)}"
        progress = [[Span(f"Depth {depth} cleared")], depth_track(depth)]
        lost = " (left behind)" if kit.armor else ""
        condition = [
            [*hearts(kit.hp), Span(f" HP {kit.hp}")],
            [Span(f"◆ {kit.armor} armour", colours.CYAN), Span(lost, colours.GREY)],
            [Span(figures, colours.GREY)],
        ]
        return [*flow(progress, width), *flow(condition, width)]

    def _held(self, width: int) -> list[Line]:
        boons = self._session.course.boons
        return boon_names([*boons, self._boon] if self._boon else boons, width, "You hold:")

    def _hints(self) -> list[Hint]:
        return [
            Hint("←→", "move"),
            Hint("Enter", "go down" if self._boon else "take it", "choose"),
            Hint("Esc", "back" if self._boon else "menu", "back"),
        ]

    def _cards(self, *, is_brief: bool = False) -> list[Card]:
        if self._boon:
            return [self._way_card(way, is_brief=is_brief) for way in self._ways]
        return [self._boon_card(boon) for boon in self._boons]

    def _boon_card(self, boon: Boon) -> Card:
        paragraphs = [(boon.text, colours.WHITE)]
        partners = [held.name for held in self._session.course.boons if held in partners_of(boon)]
        if partners:
            paragraphs.append((f"Good with {partners[-1]}", colours.YELLOW))
        return Card(boon.name, boon.id, FAMILY_COLOURS[boon.family], paragraphs)

    def _way_card(self, way: Way, *, is_brief: bool) -> Card:
        curse = CURSES[way.curse]
        reward = REWARDS[way.reward]
        gift = BOONS[way.gift] if way.gift else None
        healing = healing_now(reward, self._session.world.player.kit.hp)
        caveat = [(healing, colours.YELLOW)] if healing else []
        paragraphs = [
            (f"Reward: the boon {gift.name}" if gift else f"Reward: {reward.name}", colours.GREEN),
            (gift.text if gift else reward.text, colours.WHITE),
            *caveat,
            ("", colours.WHITE),
            (f"Curse: {curse.name}", colours.VIOLET),
            (curse.text, colours.WHITE),
            (who_is_cursed(curse, self._below.level, self._session.run.difficulty), colours.GREY),
        ]
        if is_brief:
            gain = f"{gift.name}: {gift.gist}" if gift else reward.text
            paragraphs = [
                (gain, colours.GREEN),
                *caveat,
                (f"Curse: {curse.gist}", colours.VIOLET),
                paragraphs[-1],
            ]
        if curse.is_harsh:
            return Card("The dark gate", "harsh way", colours.VIOLET, paragraphs)
        return Card("The worn stair", "mild way", colours.AMBER, paragraphs)

    # Keys and clicks.

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        if not self.shell.key_may_be_held:
            self._fresh_key_seen = True
        action = self.environment.keymap.action_for(report) or ""
        if report.name in ("enter", "escape") or action == "pause":
            # An Enter that is held must not take a way as well as a boon.
            if report.kind == "press" and not self.shell.key_is_held:
                self.perform("choose" if report.name == "enter" else "back")
            return True
        step = STEPS.get(report.name) or STEPS.get(action)
        if step:
            # A key that was held through the exit must not move the highlight.
            if self._fresh_key_seen:
                self._light((self._lit + step) % len(self._cards()))
            return True
        if action.startswith("weapon"):
            self._light(int(action.removeprefix("weapon")) - 1)
            return True
        return False

    def _light(self, number: int) -> None:
        if number < len(self._cards()):
            self._lit = number
            self.rebuild()

    def perform(self, action: str) -> None:
        """A click lights a card, and a second click takes it, since a first may be a stray shot."""
        name, _, number = action.partition(" ")
        if name == "card" and (int(number) != self._lit or not self._fresh_key_seen):
            self._fresh_key_seen = True
            self._light(int(number))
        elif name in ("card", "choose"):
            self._choose()
        elif name == "back" and self._boon:
            taken = self._boons.index(self._boon)
            self._boon = None
            self._light(taken)
        elif name == "back":
            self.leave()
            self._pause()

    def _choose(self) -> None:
        if self._boon is None:
            self._boon = self._boons[self._lit]
            self._light(0)
        else:
            self.leave()
            self._go_down(Step(self._boon.id, self._ways[self._lit]))


def _centred(line: Line, width: int) -> Line:
    return [Span(" " * max(0, (width - width_of(line)) // 2)), *line]
