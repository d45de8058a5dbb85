"""One type: its portraits, alive, over its sheet."""

from collections.abc import Collection, Mapping

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll

from core.behaviour import Task
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from core.render.renderer import Renderer
from core.render.scene.figure import Monster
from core.render.scene.looks import Pose
from widgets.base.picture import Picture
from widgets.base.text_panel import TextPanel
from widgets.catalog.sheet import sheet, title
from widgets.catalog.stats import Conditions

# Each act's pose, caption and seconds. The walk is seen from the front, then once round.
SHOW: tuple[tuple[Pose, str, float], ...] = (
    ("walk", "walk", 6.2),
    ("windup", "! attack", 0.9),
    ("strike", "attack", 0.5),
    ("pain", "pain", 0.7),
    ("death", "death", 1.6),
)
STEPS_PER_SECOND = 1.4
TURN_SECONDS = 4.0
SHOWN_FROM = 1  # a three-quarter view: head on, a horse is only a post


def performance(kind: EnemyType, seconds: float) -> tuple[Monster, str]:
    """The pose at this moment of the looping show, and its caption."""
    seconds %= sum(length for _, _, length in SHOW)
    acts = iter(SHOW)
    pose, caption, length = next(acts)
    while seconds > length + 1e-9:
        seconds -= length
        pose, caption, length = next(acts)
    if pose == "walk":
        progress = int(seconds * STEPS_PER_SECOND * 12) % 12 / 12
        turned = int(8 * max(0, 1 - (length - seconds) / TURN_SECONDS))
        return Monster(kind, pose, progress, (SHOWN_FROM + turned) % 8), caption
    hurry = 1.8 if pose == "death" else 1.0  # and then it lies there a moment
    return Monster(
        kind, pose, min(0.99, int(seconds / length * hurry * 12) / 12), SHOWN_FROM
    ), caption


class Inspector(Vertical):
    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.kind: EnemyType | None = None
        self.heading, self.sheet = TextPanel(id="heading"), TextPanel(id="sheet")
        self.portrait, self.glyph_portrait = Picture(id="portrait"), Picture(id="glyph-portrait")
        self.scroller = VerticalScroll(self.sheet, can_focus=False)
        self._glyphs = Renderer(None)
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self.heading
        portraits = Horizontal(self.portrait, self.glyph_portrait, id="portraits")
        yield Container(portraits, self.scroller, id="inspector-body")

    def show(
        self,
        kind: EnemyType,
        roster: Collection[EnemyType],
        conditions: Conditions,
        tasks: Mapping[str, Task],
        rival: EnemyType | None,
    ) -> None:
        self.kind = kind
        self.heading.set_lines([title(kind, self.size.width)])
        self.sheet.set_lines(
            sheet(kind, roster, conditions, tasks, max(20, self.sheet.size.width), rival)
        )

    def forget_portraits(self) -> None:
        self._drawn = None

    def perform(self, renderer: Renderer, seconds: float) -> None:
        if self.kind is None:
            return
        monster, caption = performance(self.kind, seconds)
        before, self._drawn = self._drawn, monster
        for picture, painter in ((self.portrait, renderer), (self.glyph_portrait, self._glyphs)):
            if picture.place.area and (monster != before or not picture.fits()):
                frame = painter.portrait(monster, picture.raster)
                frame.write(0, 0, caption if painter is renderer else "glyphs", colours.GREY)
                picture.show(frame)
