"""The inspector shows one enemy type: its moving portraits, over its sheet of figures."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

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


class Clip(NamedTuple):
    """One part of the animation that a portrait loops through."""

    pose: Pose
    caption: str
    seconds: float


CLIPS = (
    Clip("walk", "walk", 6.2),
    Clip("windup", "! attack", 0.9),
    Clip("strike", "attack", 0.5),
    Clip("pain", "pain", 0.7),
    Clip("death", "death", 1.6),
)
LOOP_SECONDS = sum(clip.seconds for clip in CLIPS)
FRAMES_PER_POSE = 12  # Progress moves in this many steps, so a portrait is seldom drawn again.
STRIDES_PER_SECOND = 1.4
TURN_SECONDS = 4.0  # The walk ends with one whole turn, which takes this long.
ROTATIONS = 8
SHOWN_FROM = 1  # This rotation is a three-quarter view. Head on, a horse is only a post.
DEATH_SPEED = 1.8  # The fall ends before its clip does, so the body lies there for a moment.
LAST_PROGRESS = 0.99  # At 1, a pose would run past its last frame.
NARROWEST_SHEET_COLUMNS = 20


def pose_at(kind: EnemyType, seconds: float) -> tuple[Monster, str]:
    """Return how the type stands at this moment of its animation, and the caption for that."""
    clip, elapsed = _clip_at(seconds)
    rotation = SHOWN_FROM
    if clip.pose == "walk":
        frame = int(elapsed * STRIDES_PER_SECOND * FRAMES_PER_POSE) % FRAMES_PER_POSE
        turned_share = max(0, 1 - (clip.seconds - elapsed) / TURN_SECONDS)
        rotation = (SHOWN_FROM + int(ROTATIONS * turned_share)) % ROTATIONS
    else:
        speed = DEATH_SPEED if clip.pose == "death" else 1.0
        frame = int(elapsed / clip.seconds * speed * FRAMES_PER_POSE)
    progress = min(LAST_PROGRESS, frame / FRAMES_PER_POSE)
    return Monster(kind, clip.pose, progress, rotation), clip.caption


def _clip_at(seconds: float) -> tuple[Clip, float]:
    """Return the clip that is playing at this moment, and how long it has played."""
    seconds %= LOOP_SECONDS
    for clip in CLIPS[:-1]:
        if seconds <= clip.seconds:
            return clip, seconds
        seconds -= clip.seconds
    return CLIPS[-1], seconds


class Inspector(Vertical):
    """A type's heading, its portraits as a sprite and in glyphs, and its scrolling sheet."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.kind: EnemyType | None = None
        self.heading = TextPanel(id="heading")
        self.portrait = Picture(id="portrait")
        self.glyph_portrait = Picture(id="glyph-portrait")
        self.sheet = TextPanel(id="sheet")
        self.scroller = VerticalScroll(self.sheet, can_focus=False)
        self._glyph_renderer = Renderer(None)
        self._drawn: Monster | None = None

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
        """Describe a type. Its bars are scaled to the roster, and marked against any rival."""
        self.kind = kind
        width = max(NARROWEST_SHEET_COLUMNS, self.sheet.size.width)
        self.heading.set_lines([title(kind, width)])
        self.sheet.set_lines(sheet(kind, roster, conditions, tasks, width, rival))

    def forget_portraits(self) -> None:
        """Have the portraits drawn again, even if the pose has not changed."""
        self._drawn = None

    def draw_portraits(self, renderer: Renderer, seconds: float) -> None:
        """Bring both portraits to this moment of the animation."""
        if self.kind is None:
            return
        monster, caption = pose_at(self.kind, seconds)
        has_moved = monster != self._drawn
        self._drawn = monster
        portraits = (
            (self.portrait, renderer, caption),
            (self.glyph_portrait, self._glyph_renderer, "glyphs"),
        )
        for picture, its_renderer, its_caption in portraits:
            if picture.place.area and (has_moved or not picture.fits()):
                frame = its_renderer.portrait(monster, picture.raster)
                frame.write(0, 0, its_caption, colours.GREY)
                picture.show(frame)
