"""Gathers what stands in the view, and poses the monsters."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from core.ai.signs import posture_of
from core.behaviour import Posture
from core.enemy import Enemy, State
from core.geometry import Point, ahead, bearing, cell_of
from core.render.scene import looks
from core.render.scene.camera import NEAR, Camera
from core.render.scene.figure import TRAIL, Figure, Monster, Thing, fade, frame_at
from core.render.scene.hits import Hits
from core.render.scene.layout import Layout
from core.render.scene.looks import Pose, animations_of
from core.render.scene.things import things_at_rest, things_in_flight
from core.space import tiles
from core.world import World

MOST_FIGURES = 96  # the nearest; in a horde the rest are hidden behind them anyway
STEADY_RANGE = 1.8
STRIDE = 1.1  # units walked in one cycle of the walking frames
DEATH_TICKS, FLINCH_TICKS = 36, 6
DIMMEST = 0.7  # in the darkest room, so that no fight is unfair


def visible_figures(world: World, layout: Layout, camera: Camera, hits: Hits) -> list[Figure]:
    """Furthest first."""
    walls, (x, y), cos, sin = hits.depth.tolist(), camera.at, camera.cos, camera.sin
    furthest, middle, focal = max(walls) + 1, camera.width / 2, camera.focal

    def in_view(at: Point) -> bool:
        dx, dy = at[0] - x, at[1] - y  # `camera.locate`, written out: every prop is asked
        if not NEAR < (depth := dx * cos + dy * sin) < furthest:
            return False
        column, half = middle + (dy * cos - dx * sin) * focal / depth, 1.3 * focal / depth
        if column + half < 0 or column - half >= 2 * middle:
            return False
        span = walls[int(column - half) if column > half else 0 : int(column + half) + 1]
        return bool(max(span) > depth - 0.5)

    figures = [f for e in world.enemies if not e.unborn and in_view(e.at) for f in _of(world, e)]
    figures += things_at_rest(world, layout, in_view)
    figures += things_in_flight(world, in_view)
    figures = [figure for figure in figures if figure.opacity > 0]
    for figure in figures:
        figure.depth, right = camera.locate(figure.at)
        figure.depth = max(NEAR, figure.depth)
        figure.column = camera.column(figure.depth, right)
        if not layout.is_flat and not (isinstance(figure.what, Thing) and figure.what.shines):
            figure.light = max(DIMMEST, min(1.0, math.sqrt(layout.light_at(figure.at))))
    figures.sort(key=lambda figure: -figure.depth)
    return figures[-MOST_FIGURES:]


def _of(world: World, enemy: Enemy) -> Iterator[Figure]:
    kind, height = enemy.type, enemy.type.height * enemy.scale
    if not enemy.alive:
        progress = (world.tick - enemy.died_at) / DEATH_TICKS
        lies = animations_of(kind.sprite).leaves_corpse
        if progress < 1 or (lies and world.grid.tile(cell_of(enemy.at)) != tiles.PIT):
            corpse = Monster(kind, "death", min(progress, 0.99), health=max(0.4, 1 - progress))
            yield Figure(
                enemy.at,
                enemy.feet * max(0.0, 1 - progress),
                height,
                corpse,
                kind.opacity * (fade(world, enemy.at) if progress >= 1 else 1),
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
        thing = Thing(looks.DUST, frame_at(looks.DUST.frames, age), tint=looks.DUST.colour)
        yield Figure(at, 0.3 * age, looks.DUST.height, thing, opacity=0.8 - 0.6 * age)
