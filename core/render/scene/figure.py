"""Describes something that stands in the view, as both painters see it."""

import math

from msgspec import Struct

from core.catalog.enemy_type import EnemyType
from core.catalog.themes import Prop
from core.enemy import Enemy
from core.geometry import Point
from core.render.scene.camera import looming_depth
from core.render.scene.looks import Pose, animations_of
from core.world import World

WOUND_DARKENING = 0.6  # This is at no HP left. Any more, and the dying could not be seen.
FADED_DISTANCE = 0.6  # A prop or a corpse this near has faded away.
HIGHEST_CORPSE = 0.3  # No corpse is drawn taller than this, which is well below the eye.
# Each afterimage has a distance behind its figure, and an opacity.
TRAIL = ((0.7, 0.2), (0.35, 0.4))


class Monster(Struct, frozen=True):
    kind: EnemyType
    pose: Pose
    progress: float  # It runs from 0 at the start of the pose to just under 1 at its end.
    rotation: int = 0
    health: float = 1.0
    steady: bool = False  # Its head is at full brightness.
    flinching: bool = False

    @property
    def is_dead(self) -> bool:
        return self.pose in ("death", "burst")

    @property
    def brightness(self) -> float:
        return 1 - WOUND_DARKENING * (1 - self.health)

    @property
    def frame(self) -> str:
        return frame_at(animations_of(self.kind.sprite).frames(self.pose), self.progress)


class Thing(Struct, frozen=True, cache_hash=True):
    look: Prop
    frame: str
    centred: bool = False  # Its middle, and not its foot, is at the figure's `feet`.
    tint: int | None = None
    rotation: int = 0

    @property
    def shines(self) -> bool:
        return self.centred or self.look.light > 0


class Figure(Struct):
    at: Point
    feet: float  # Its feet are this far above the ground, or below it if it has sunk.
    height: float
    what: Monster | Thing
    opacity: float = 1.0
    ground: float = 0.0  # `feet` counts from this height.
    enemy: Enemy | None = None
    # `visible_figures` sets these.
    depth: float = 0.0
    column: float = 0.0
    light: float = 1.0
    # The painter sets this, if the scenery covers all of it.
    hidden: bool = False

    @property
    def drawn_depth(self) -> float:
        """Return the depth to draw it at. A very near monster is moved back, to be seen whole."""
        return self.depth if isinstance(self.what, Thing) else looming_depth(self.depth)


def fade(world: World, at: Point) -> float:
    """Return the opacity of a prop or a corpse, which fades rather than fill a passer-by's view."""
    return min(1.0, math.dist(at, world.player.at) - FADED_DISTANCE)


def frame_at(frames: str, progress: float) -> str:
    """Return the frame that an animation shows this far through, from 0 to 1."""
    return frames[max(0, min(len(frames) - 1, int(progress * len(frames))))]
