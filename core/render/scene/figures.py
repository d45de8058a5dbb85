"""Everything that stands in the view, as both renderers see it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from core.ai.signs import posture_of
from core.ballistics.bolts import BOLT_HEIGHT
from core.behaviour import Posture
from core.catalog.enemy_type import EnemyType
from core.catalog.themes import PROPS, THEMES, Prop
from core.enemy import Enemy, State
from core.geometry import Point, ahead, bearing
from core.render.scene import looks
from core.render.scene.camera import ARMS_LENGTH, LOOMING, NEAR, Camera
from core.render.scene.looks import Pose, animations_of
from core.render.scene.raycast import Hits
from core.world import World

MOST_FIGURES = 96  # the nearest; in a horde the rest are hidden behind them anyway
STEADY_RANGE = 1.8
WOUND_DARKENING = 0.6  # at no HP left; any more and the dying could not be seen
STRIDE = 1.1  # units walked in one cycle of the walking frames
DEATH_TICKS, FLINCH_TICKS = 36, 6
FLICKER_TICKS = 10
FADED_DISTANCE = 0.6
TRAIL = ((0.7, 0.2), (0.35, 0.4))  # each afterimage's distance behind, and its opacity


@dataclass(frozen=True, slots=True)
class Monster:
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
        return _frame_at(animations_of(self.kind.sprite).frames(self.pose), self.progress)


@dataclass(frozen=True, slots=True)
class Thing:
    look: Prop
    frame: str
    centred: bool = False  # on its height, rather than standing on it
    tint: int | None = None


@dataclass(slots=True)
class Figure:
    at: Point
    feet: float
    height: float
    what: Monster | Thing
    opacity: float = 1.0
    enemy: Enemy | None = None
    # Set by `visible_figures`:
    depth: float = 0.0
    column: float = 0.0

    @property
    def drawn_depth(self) -> float:
        """A monster at arm's length is drawn a little back, so that it can be seen whole."""
        if isinstance(self.what, Thing) or self.depth >= ARMS_LENGTH:
            return self.depth
        return ARMS_LENGTH - (ARMS_LENGTH - self.depth) * LOOMING


def visible_figures(world: World, camera: Camera, hits: Hits) -> list[Figure]:
    """Furthest first."""
    furthest, slope = float(hits.depth.max()) + 1, camera.width / 2 / camera.focal

    def in_view(at: Point) -> bool:
        depth, right = camera.locate(at)
        if not (NEAR < depth < furthest and abs(right) < depth * slope + 1.5):
            return False
        column, half = camera.column(depth, right), 1.3 * camera.focal / depth
        span = hits.depth[max(0, int(column - half)) : max(0, int(column + half) + 1)]
        return bool(span.size) and span.max() > depth - 0.5

    figures = [f for e in world.enemies if not e.unborn and in_view(e.at) for f in _of(world, e)]
    figures += _things(world, in_view)
    figures = [figure for figure in figures if figure.opacity > 0]
    for figure in figures:
        figure.depth, right = camera.locate(figure.at)
        figure.depth = max(NEAR, figure.depth)
        figure.column = camera.column(figure.depth, right)
    figures.sort(key=lambda figure: -figure.depth)
    return figures[-MOST_FIGURES:]


def _fade(world: World, at: Point) -> float:
    """Props and corpses block nothing, so they fade rather than fill the view of a passer-by."""
    return min(1.0, math.dist(at, world.player.at) - FADED_DISTANCE)


def _frame_at(frames: str, progress: float) -> str:
    return frames[max(0, min(len(frames) - 1, int(progress * len(frames))))]


def _things(world: World, in_view: Callable[[Point], bool]) -> Iterator[Figure]:
    beat = world.tick // FLICKER_TICKS
    for number, placed in enumerate(world.level.props):
        if in_view(placed.at):
            prop = PROPS[placed.type]
            frame = prop.frames[(beat + number) % len(prop.frames)]
            yield Figure(placed.at, 0.0, prop.height, Thing(prop, frame), _fade(world, placed.at))
    for pickup in world.pickups:
        if in_view(pickup.at):
            look = looks.PICKUPS[pickup.type]
            yield Figure(pickup.at, 0.12, look.height, Thing(look, look.frames))
    for bolt in world.bolts:
        if in_view(bolt.at):
            kind = world.enemies[bolt.owner].type
            themed = THEMES[world.level.theme].bolt
            look = looks.BOLTS[themed if kind.themed_bolts else animations_of(kind.sprite).bolt]
            thing = Thing(look, look.frames[beat % len(look.frames)], centred=True)
            yield Figure(bolt.at, BOLT_HEIGHT, look.height * (1.5 if bolt.blast else 1), thing)
            for behind, opacity in TRAIL if bolt.homing else ():  # a tail marks one that follows
                at = ahead(bolt.at, bolt.angle, -behind)
                yield Figure(at, BOLT_HEIGHT, look.height * 0.7, thing, opacity + 0.3)
    for effect in world.effects:
        if effect.kind in looks.EFFECTS and in_view(effect.at):
            look, duration = looks.EFFECTS[effect.kind]
            if (progress := (world.tick - effect.born) / duration) < 1:
                thing = Thing(look, _frame_at(look.frames, progress), centred=effect.height > 0)
                yield Figure(effect.at, effect.height, look.height, thing, opacity=0.9)


def _of(world: World, enemy: Enemy) -> Iterator[Figure]:
    kind, height = enemy.type, enemy.type.height * enemy.scale
    if not enemy.alive:
        progress = (world.tick - enemy.died_at) / DEATH_TICKS
        if progress < 1 or animations_of(kind.sprite).leaves_corpse:
            corpse = Monster(kind, "death", min(progress, 0.99), health=max(0.4, 1 - progress))
            yield Figure(
                enemy.at,
                enemy.feet * max(0.0, 1 - progress),
                height,
                corpse,
                kind.opacity * (_fade(world, enemy.at) if progress >= 1 else 1),
            )
        return
    posture = posture_of(world, enemy)
    if posture.sunk >= 1:
        yield from _dust(world, enemy)
        return
    steady = world.distance_to_player(enemy) <= STEADY_RANGE
    pose, progress = _pose(world, enemy, posture)
    turn = bearing(enemy.at, world.player.at) - enemy.facing
    monster = Monster(
        kind,
        "stand" if steady and pose == "walk" else pose,
        progress,
        rotation=round(-turn / (math.tau / 8)) % 8,
        health=enemy.hp / enemy.max_hp,
        steady=steady,
        flinching=world.tick - enemy.wounded_at < FLINCH_TICKS,
    )
    figure = Figure(enemy.at, enemy.feet - height * posture.sunk, height, monster, kind.opacity)
    if posture.dashing:
        for behind, opacity in TRAIL:
            yield replace(figure, at=ahead(enemy.at, enemy.facing, -behind), opacity=opacity)
    figure.enemy = enemy
    yield figure


def _pose(world: World, enemy: Enemy, posture: Posture) -> tuple[Pose, float]:
    if enemy.state is State.PAIN:
        return "pain", enemy.progress("pain")
    if posture.striking:
        return "strike", 0.0
    if enemy.warning:
        return "windup", posture.windup
    if world.tick - enemy.moved_at <= 2:
        return "walk", enemy.walked / (STRIDE * enemy.type.height) % 1
    return "stand", 0.0


def _dust(world: World, enemy: Enemy) -> Iterator[Figure]:
    for number in range(5):
        age = (world.tick / 24 + number / 5) % 1
        at = ahead(enemy.at, enemy.facing + math.pi + (number - 2) * 0.7, 0.15 + 0.5 * age)
        thing = Thing(looks.DUST, _frame_at(looks.DUST.frames, age), tint=looks.DUST.colour)
        yield Figure(at, 0.3 * age, looks.DUST.height, thing, opacity=0.8 - 0.6 * age)
