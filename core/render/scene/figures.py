"""Gathers what stands in the view, and poses the monsters."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from core.ai.signs import posture_of
from core.behaviour import Posture
from core.enemy import DORMANT, SHIELDED, Enemy, State
from core.geometry import Point, ahead, bearing, cell_of
from core.play.resting import holder_of
from core.render.kernels.view import NEAR
from core.render.scene import looks
from core.render.scene.camera import Camera
from core.render.scene.figure import TRAIL, Figure, Monster, Thing, fade, frame_at
from core.render.scene.layout import Layout
from core.render.scene.looks import Pose, animations_of
from core.render.scene.sight import WIDEST_HALF, Extent, Sight, table_of
from core.render.scene.souls import SOUL_RISE, over_a_corpse, shield_round, stirring
from core.render.scene.things import things_at_rest, things_in_flight
from core.render.scene.wounds import FLINCH, STAGGER, recoil_of, rock
from core.space import tiles
from core.world import World

MOST_FIGURES = 96  # The nearest are drawn. In a horde, the rest are behind them anyway.
HEADROOM = 1.7  # No pose, and no shield, rises above this many times the height of the head.
RESTING_HEADROOM = 1.3  # One that only stands or walks keeps below this.
STEADY_RANGE = 1.8
STRIDE = 1.1  # A monster walks this many times its height in one cycle of its frames.
DEATH_TICKS = 36
VANISH_SHARE = 0.25  # A body with no frames for a burst is gone this far through its death.
DIMMEST = 0.7  # A figure is no darker than this in any room, so that no fight is unfair.
LIGHTS_KEPT = 512
DUST_PUFFS = 5
DUST_TICKS = 24  # Each puff lasts this long.


def visible_figures(
    world: World,
    layout: Layout,
    camera: Camera,
    sight: Sight,
    *,
    steady: bool,
    extras: Sequence[Figure] = (),
) -> list[Figure]:
    """Return the figures that may be in view, furthest first.

    With `steady`, a wounded monster does not flash.
    """
    figures = sight.among(extras)
    killer = world.killer
    enemies = [enemy for enemy in world.enemies if not enemy.unborn]
    for enemy in sight.choose(enemies, table_of([*map(_extent_of, enemies)])):
        if enemy is killer and (enemy.alive or enemy.died_at == world.tick):
            figures.append(_killer(enemy))
        else:
            figures += (
                _living(world, enemy, flashes=not steady) if enemy.alive else _dead(world, enemy)
            )
    figures += things_at_rest(world, layout, sight)
    if killer is None:  # Time stops at a death, so a blast would hang in front of the killer.
        figures += things_in_flight(world, sight)
    figures = [figure for figure in figures if figure.opacity > 0]
    middle = camera.width / 2
    for figure in figures:
        depth, right = camera.locate(figure.at)
        figure.depth = max(NEAR, depth)
        figure.column = middle + right * camera.focal / figure.depth
    figures.sort(key=attrgetter("depth"), reverse=True)
    figures = figures[-MOST_FIGURES:]
    for figure in figures:
        if not (isinstance(figure.what, Thing) and figure.what.shines):
            figure.light = _light_on(layout, figure.at)
    return figures


@lru_cache(LIGHTS_KEPT)
def _light_on(layout: Layout, at: Point) -> float:
    """Return the light on a figure. Most stand still, so the same places are asked about again."""
    return max(DIMMEST, min(1.0, math.sqrt(layout.light_at(at))))


def _extent_of(enemy: Enemy) -> Extent:
    """Return bounds that hold whatever is drawn for an enemy, alive or dead."""
    x, y = enemy.at
    if enemy.hp and enemy.state is DORMANT and not enemy.timers:
        return x, y, enemy.z, RESTING_HEADROOM * enemy.top, WIDEST_HALF
    top = HEADROOM * enemy.top if enemy.hp else HEADROOM * enemy.top + SOUL_RISE
    return x, y, enemy.z, top, WIDEST_HALF


def _killer(enemy: Enemy) -> Figure:
    """Return the player's killer in plain sight, even if it struck from below or blew itself up."""
    kind = enemy.type
    monster = Monster(kind, "stand", 0.0, steady=True)
    return Figure(enemy.at, enemy.feet, kind.height * enemy.scale, monster, 1.0, enemy.z, enemy)


def _dead(world: World, enemy: Enemy) -> Iterator[Figure]:
    """Yield a corpse. One that a stone brings back gets up, and any other fades as it returns."""
    progress = (world.tick - enemy.died_at) / DEATH_TICKS
    opacity = enemy.type.opacity
    if stirred := stirring(enemy):
        if holder_of(world, enemy):
            progress = min(progress, 1 - stirred)
        else:
            opacity *= 1 - stirred**2
    yield from _corpse(world, enemy, progress, opacity)
    yield from over_a_corpse(world, enemy)


def _corpse(world: World, enemy: Enemy, progress: float, opacity: float) -> Iterator[Figure]:
    kind = enemy.type
    if progress >= 1:
        fell_in = world.grid.tile(cell_of(enemy.at)) == tiles.PIT
        if fell_in or not animations_of(kind.sprite).leaves_corpse:
            return
        opacity *= fade(world, enemy.at)
    pose: Pose = "death"
    if enemy.has_burst and animations_of(kind.sprite).burst:
        pose = "burst"
    elif enemy.has_burst:
        if progress >= VANISH_SHARE:
            remains = Thing(looks.REMAINS, looks.REMAINS.frames)
            yield Figure(enemy.at, 0.0, looks.REMAINS.height, remains, opacity, enemy.z)
            return
        opacity *= 1 - progress / VANISH_SHARE
    corpse = Monster(kind, pose, min(progress, 0.99), health=max(0.4, 1 - progress))
    feet = enemy.feet * max(0.0, 1 - progress)  # A flyer sinks to the floor as it dies.
    yield Figure(enemy.at, feet, kind.height * enemy.scale, corpse, opacity, enemy.z)


def _living(world: World, enemy: Enemy, *, flashes: bool) -> Iterator[Figure]:
    posture = posture_of(world, enemy)
    if posture.sunk >= 1:
        yield from _dust(world, enemy)
        return
    kind = enemy.type
    steady = world.distance_to_player(enemy) <= STEADY_RANGE
    pose, progress = _pose(world, enemy, posture)
    recoil, strength = recoil_of(world, enemy) or (None, 0.0)
    # A heavy blow does not stop an attack, so it must not hide the pose that announces one.
    if recoil is STAGGER and pose in ("stand", "walk"):
        pose = "pain"
        progress = 1 - strength
    turn = bearing(enemy.at, world.player.at) - enemy.facing
    monster = Monster(
        kind,
        "stand" if steady and pose == "walk" else pose,
        progress,
        rotation=round(-turn / (math.tau / 8)) % 8,
        # A boss has a bar for its wounds, and must be seen well through a long fight.
        health=1.0 if enemy.boss else enemy.hp / enemy.max_hp,
        steady=steady,
        flinching=flashes and world.tick - enemy.wounded_at < FLINCH.ticks,
    )
    height = kind.height * enemy.scale
    feet = enemy.feet - height * posture.sunk
    figure = Figure(enemy.at, feet, height, monster, kind.opacity, enemy.z)
    if recoil and not enemy.makeup.inert:
        rock(figure, enemy, recoil, strength)
    if posture.dashing:
        for behind, opacity in TRAIL:
            yield replace(figure, at=ahead(enemy.at, enemy.facing, -behind), opacity=opacity)
    figure.enemy = enemy
    yield figure
    if SHIELDED in enemy.timers:
        yield shield_round(enemy)


def _pose(world: World, enemy: Enemy, posture: Posture) -> tuple[Pose, float]:
    """Return what an enemy is doing with its body, and how far through that it is."""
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
    """Yield the puffs that fan out behind an enemy that is underground."""
    for number in range(DUST_PUFFS):
        age = (world.tick / DUST_TICKS + number / DUST_PUFFS) % 1
        angle = enemy.facing + math.pi + (number - DUST_PUFFS // 2) * 0.7
        at = ahead(enemy.at, angle, 0.15 + 0.5 * age)
        thing = Thing(looks.DUST, frame_at(looks.DUST.frames, age), tint=looks.DUST.colour)
        yield Figure(at, 0.3 * age, looks.DUST.height, thing, 0.8 - 0.6 * age, enemy.z)
