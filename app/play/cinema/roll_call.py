"""The roll call brings on each monster of a pack in turn, to show its attack and take its fall."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from app.play.cinema.glide import Glide, Viewpoint
from app.sound.cues import ATTACK, DEATH, WAKE
from core.base.clock import ticks
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.geometry import ahead
from core.level import Level
from core.render.kernels.view import ARMS_LENGTH
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure, Monster
from core.render.scene.looks import Pose
from core.simulation import new_world
from core.space.ground import EYE
from levels.packs.pack import Pack
from levels.problems import BadFileError
from levels.stages import stage_level

ENTRANCE_CELLS = 3.0  # A monster walks this far to its mark.
APPEARING_TICKS = ticks(0.3)
STRIDE_TICKS = ticks(0.6)
FILLS = 0.85  # On its mark, it reaches at most this share of the way from the horizon to an edge.
FURTHEST_MARK = 8.5


class Move(NamedTuple):
    pose: Pose
    ticks: int
    voice: int | None = None  # This is the place, in the type's `sounds`, of what is heard.


MOVES = (
    Move("walk", ticks(1.4), WAKE),
    Move("windup", ticks(0.5)),
    Move("strike", ticks(0.35), ATTACK),
    Move("pain", ticks(0.2)),
    Move("death", ticks(0.95), DEATH),
)
FALL_SPEED = 1.5  # The fall is over before its move is, so the body lies there for a moment.


class Performer(NamedTuple):
    kind: EnemyType
    debut: str  # This is the name of the level that it first appears on.


class RollCall:
    """Its levels are read one to a beat, as they are needed, since a pack may have 200."""

    def __init__(self, pack: Pack, repertoire: Repertoire) -> None:
        self.world = new_world(stage_level("gallery"))
        viewpoint = Viewpoint(*self.world.level.start, 0)
        Glide(viewpoint, viewpoint).place_camera(self.world, 0)
        self._levels = _levels_of(pack, repertoire)
        self._has_read_all = False
        self._called: set[str] = set()
        self._queue: deque[Performer] = deque()
        self._move = 0  # This is an index of `MOVES`.
        self._ticks_in_move = 0

    @property
    def performer(self) -> Performer | None:
        return self._queue[0] if self._queue else None

    @property
    def is_over(self) -> bool:
        return self._has_read_all and not self._queue

    def advance(self, ticks: int) -> list[str]:
        """Let time pass, and return the names of the sounds that are due."""
        self.world.tick += ticks
        if len(self._queue) < 2:
            self._read_a_level()
        sounds = []
        for _ in range(ticks):
            if self.performer is None:
                break
            voice = MOVES[self._move].voice
            if self._ticks_in_move == 0 and voice is not None:
                sounds.append(self.performer.kind.sounds[voice].upper())
            self._pass_a_tick()
        return sounds

    def _pass_a_tick(self) -> None:
        self._ticks_in_move += 1
        if self._ticks_in_move < MOVES[self._move].ticks:
            return
        self._ticks_in_move = 0
        self._move += 1
        if self._move == len(MOVES):
            self.call_next()

    def call_next(self) -> None:
        if self._queue:
            self._queue.popleft()
        self._move = 0
        self._ticks_in_move = 0

    def _read_a_level(self) -> None:
        level = next(self._levels, None)
        if level is None:
            self._has_read_all = True
            return
        for kind in _monsters_of(level):
            if kind.id not in self._called:
                self._called.add(kind.id)
                self._queue.append(Performer(kind, level.name))

    def figures(self, camera: Camera) -> list[Figure]:
        """Return the monster on stage. Its mark is as near as this camera can show it whole."""
        if self.performer is None:
            return []
        kind = self.performer.kind
        move = MOVES[self._move]
        progress = self._ticks_in_move / move.ticks
        from_horizon = max(EYE, kind.lift + kind.height - EYE)
        fitting = from_horizon * camera.focal_down / (FILLS * camera.height / 2)
        distance = max(ARMS_LENGTH, min(FURTHEST_MARK, fitting))
        feet = kind.lift
        opacity = 1.0
        if move.pose == "walk":
            distance += ENTRANCE_CELLS * (1 - progress)
            opacity = min(1.0, self._ticks_in_move / APPEARING_TICKS)
            progress = self._ticks_in_move / STRIDE_TICKS % 1
        elif move.pose == "death":
            progress = min(0.99, progress * FALL_SPEED)
            feet *= 1 - progress
        monster = Monster(kind, move.pose, progress, steady=True)
        at = ahead(self.world.player.at, 0, distance)
        return [Figure(at, feet, kind.height, monster, opacity * kind.opacity)]


def _levels_of(pack: Pack, repertoire: Repertoire) -> Iterator[Level]:
    for number in range(1, len(pack.texts) + 1):
        try:
            yield pack.level(number, repertoire)
        except BadFileError:  # A run that began further on never had to open this level.
            continue


def _monsters_of(level: Level) -> list[EnemyType]:
    """Return the types that a level places or that those summon, with its bosses last."""
    kinds = []
    for group in sorted(level.enemies, key=lambda group: group.boss):
        kind = level.types[group.type]
        if kind.summons:
            kinds.append(level.types[kind.summons])
        kinds.append(kind)
    return [kind for kind in kinds if "inert" not in kind.traits]
