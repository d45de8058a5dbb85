"""The debugger's layers over the map. Each has its own glyph, so none rests on colour."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, centre_of, toward
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.topdown import MapView, arrow, draw_map, mark_player
from core.script.triggers import is_live
from core.world import World

MOST_DETAILED = 24  # enemies whose layers are drawn, nearest first
Stroke = tuple[Iterable[Point], str]  # where, and a glyph to use instead of the layer's own


Trails = tuple[Sequence[Point], Sequence[Point]]  # of two futures: the earlier, and this one
NO_TRAILS: Trails = ((), ())
SHOUT_TICKS = 180  # for which one stays on the map


class Scene(Struct, frozen=True):
    world: World
    enemies: list[Enemy]  # living
    selected: list[Enemy]  # one or none
    spacing: float  # units between the dots of a line
    trails: Trails


class Layer(Struct, frozen=True):
    label: str
    glyph: str
    colour: int
    strokes: Callable[[Scene], Iterator[Stroke]]


def _line(points: Iterable[Point], spacing: float) -> Iterator[Point]:
    for start, end in pairwise(points):
        for dot in range(int(math.dist(start, end) / spacing) + 1):
            yield toward(start, end, dot * spacing)


def _searched(scene: Scene) -> Iterator[Stroke]:
    return ((enemy.journey.searched, "") for enemy in scene.selected)


def _noise(scene: Scene) -> Iterator[Stroke]:
    if noise := scene.world.noise:
        yield map(centre_of, noise.cells), ""


def _shouts(scene: Scene) -> Iterator[Stroke]:
    if (shout := scene.world.shout) and scene.world.tick - shout.tick <= SHOUT_TICKS:
        yield map(centre_of, shout.cells), ""


def _views(scene: Scene) -> Iterator[Stroke]:
    """The edges of each narrow view, and the far side of the selected one's, up to the walls."""
    walls = scene.world.grid.walls
    for enemy in (enemy for enemy in scene.enemies if enemy.type.view < 360):
        half = math.radians(enemy.type.view) / 2
        count = 12 if enemy in scene.selected else 1
        angles = [enemy.facing + half * (2 * n / count - 1) for n in range(count + 1)]
        ends = [
            ahead(enemy.at, a, walls.ray(enemy.at, a, enemy.type.sight)[0] - 0.2) for a in angles
        ]
        yield [*ends, *_line((ends[0], enemy.at, ends[-1]), 1.5 * scene.spacing)], ""


def _fights(scene: Scene) -> Iterator[Stroke]:
    for enemy in (e for e in scene.enemies if e.foe is not None and e.has_target):
        foe = scene.world.foe_of(enemy).at
        yield _line((enemy.at, foe), 2 * scene.spacing), arrow(bearing(enemy.at, foe))


def _before(scene: Scene) -> Iterator[Stroke]:
    yield scene.trails[0], ""


def _after(scene: Scene) -> Iterator[Stroke]:
    yield scene.trails[1], ""


def _ranges(scene: Scene) -> Iterator[Stroke]:
    for enemy in scene.selected:
        for task in enemy.makeup.tasks.values():
            if ranges := task.ranges(enemy):
                for radius, glyph in ((ranges[1], "k"), (ranges[0], "a")):
                    dots = max(8, int(math.tau * radius / scene.spacing / 4))
                    yield [ahead(enemy.at, math.tau * n / dots, radius) for n in range(dots)], glyph


def _patrols(scene: Scene) -> Iterator[Stroke]:
    for enemy in scene.enemies:
        yield _line([*enemy.circuit, *enemy.circuit[:1]], 2 * scene.spacing), ""


def _sight(scene: Scene) -> Iterator[Stroke]:
    for enemy in (enemy for enemy in scene.enemies if enemy.sees and enemy.foe is None):
        yield _line((enemy.at, scene.world.foe_of(enemy).at), 2 * scene.spacing), ""


def _routes(scene: Scene) -> Iterator[Stroke]:
    return ((_line((e.at, *e.journey.route), scene.spacing), "") for e in scene.enemies)


def _footprints(scene: Scene) -> Iterator[Stroke]:
    for enemy in scene.enemies:
        x, y = enemy.at
        half = enemy.radius
        corners = [
            (x + dx * half, y + dy * half) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        yield _line(corners + corners[:1], scene.spacing), ""


def _last_known(scene: Scene) -> Iterator[Stroke]:
    yield [enemy.lkp for enemy in scene.enemies if enemy.lkp], ""


def _bolts(scene: Scene) -> Iterator[Stroke]:
    yield [bolt.at for bolt in scene.world.bolts] + [one.at for one in scene.world.missiles], ""


def _triggers(scene: Scene) -> Iterator[Stroke]:
    """The outline of each area that is still armed, and where enemies are about to arrive."""
    world = scene.world
    armed = {t.when.enter for n, t in enumerate(world.level.triggers) if is_live(world, n)} - {None}
    for xs, ys in (area.spans for area in world.level.areas if area.name in armed):
        left, top = xs.start + 0.1, ys.start + 0.1
        right = xs.stop - 0.1
        bottom = ys.stop - 0.1
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        yield _line(corners, 2 * scene.spacing), ""
    yield [one.at for one in world.incoming if one.at], "!"


def _respawns(scene: Scene) -> Iterator[Stroke]:
    for enemy in scene.world.enemies:
        if "respawn" in enemy.timers and not enemy.unborn:
            yield [enemy.at], f"x{enemy.seconds_left('respawn'):.1f}"


# Later layers are drawn over earlier ones.
LAYERS = {
    "searched": Layer("searched", ":", 0x6C88B0, _searched),
    "triggers": Layer("trigger", "t", colours.VIOLET, _triggers),
    "noise": Layer("noise", "~", 0xC8B060, _noise),
    "shouts": Layer("shout", ")", 0xF0A0D0, _shouts),
    "views": Layer("view", "^", 0xE8D890, _views),
    "ranges": Layer("acquire/keep", "a/k", 0x9C98B0, _ranges),
    "patrols": Layer("patrol", "°", colours.GREEN, _patrols),
    "sight": Layer("sight", "·", 0xFF8878, _sight),
    "routes": Layer("route", "•", colours.CYAN, _routes),
    "fights": Layer("fights", "→", colours.RED, _fights),
    "before": Layer("before", "o", colours.GREY, _before),
    "after": Layer("after", "+", colours.YELLOW, _after),
    "footprints": Layer("footprint", "░", 0xB0A8C8, _footprints),
    "lkp": Layer("last known", "?", colours.VIOLET, _last_known),
    "bolts": Layer("bolt", "*", colours.AMBER, _bolts),
    "respawns": Layer("respawn", "x", colours.GREY, _respawns),
}


def ai_map(
    world: World,
    view: MapView,
    layers: Collection[str],
    selected: int | None,
    *,
    reveal: bool = True,
    trails: Trails = NO_TRAILS,
    as_text: bool,
) -> Frame:
    """Without `reveal` it keeps to explored ground, and so gives a scored run no help."""
    frame = draw_map(world, view, reveal=reveal, as_text=as_text)
    known = (e for e in world.enemies if e.alive and (reveal or world.has_explored(e.at)))
    living = sorted(known, key=world.distance_to_player)
    chosen = [enemy for enemy in living if enemy.id == selected]
    scene = Scene(world, living[:MOST_DETAILED] + chosen, chosen, 1 / view.zoom, trails)
    for layer in (layer for name, layer in LAYERS.items() if name in layers):
        for points, glyph in layer.strokes(scene):
            for column, row in set(map(view.cell, points)):
                frame.write(column, row, glyph or layer.glyph, layer.colour, bg=None)
    for enemy in (*reversed(living), *chosen):
        colour = colours.STATE_COLOURS[enemy.state]
        if enemy.id == selected:
            column, row = view.cell(enemy.at)
            frame.write(column - 1, row, f"[{enemy.id}]", colours.INK, colour)
        else:
            view.mark(frame, enemy.at, str(enemy.id), colour, colours.INK)
    mark_player(frame, world, view)
    return frame
