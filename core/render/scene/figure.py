"""Something that stands in the view, as both painters see it."""

import math

from msgspec import Struct

from core.catalog.enemy_type import EnemyType
from core.catalog.themes import Prop
from core.enemy import Enemy
from core.geometry import Point
from core.render.scene.camera import ARMS_LENGTH, LOOMING
from core.render.scene.looks import Pose, animations_of
from core.world import World

WOUND_DARKENING = 0.6  # at no HP left; any more and the dying could not be seen
FADED_DISTANCE = 0.6
TRAIL = ((0.7, 0.2), (0.35, 0.4))  # each afterimage's distance behind, and its opacity


class Monster(Struct, frozen=True):
    kind: EnemyType
    pose: Pose
    progress: float  # through the pose, from 0 to just under 1
    rotation: int = 0
    health: float = 1.0
    steady: bool = False  # its head is at full brightness
    flinching: bool = False

    @property
    def brightness(self) -> float:
        return 1 - WOUND_DARKENING * (1 - self.health)

    @property
    def frame(self) -> str:
        return frame_at(animations_of(self.kind.sprite).frames(self.pose), self.progress)


class Thing(Struct, frozen=True):
    look: Prop
    frame: str
    centred: bool = False  # on its height, rather than standing on it
    tint: int | None = None
    rotation: int = 0

    @property
    def shines(self) -> bool:
        return self.centred or self.look.light > 0


class Figure(Struct):
    at: Point
    feet: float
    height: float
    what: Monster | Thing
    opacity: float = 1.0
    enemy: Enemy | None = None
    # Set by `visible_figures`:
    depth: float = 0.0
    column: float = 0.0
    light: float = 1.0

    @property
    def drawn_depth(self) -> float:
        """A monster at arm's length is drawn a little back, so that it can be seen whole."""
        if isinstance(self.what, Thing) or self.depth >= ARMS_LENGTH:
            return self.depth
        return ARMS_LENGTH - (ARMS_LENGTH - self.depth) * LOOMING


def fade(world: World, at: Point) -> float:
    """Props and corpses block nothing, so they fade rather than fill the view of a passer-by."""
    return min(1.0, math.dist(at, world.player.at) - FADED_DISTANCE)


def frame_at(frames: str, progress: float) -> str:
    return frames[max(0, min(len(frames) - 1, int(progress * len(frames))))]
