"""The layers of the AI panel's map: what each one shows, and how it is drawn."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from msgspec import Struct

from core.base.clock import TICK, ticks
from core.enemy import Enemy
from core.geometry import Point
from core.level import Area, Level
from core.play.resting import is_returning
from core.render.image import colours
from core.render.maps.pen import DASHED, DOTTED, Ink, MapPen, Points
from core.render.maps.sight_field import sight_field
from core.render.maps.topdown import ARROWS, MapView
from core.render.scene.threads import threads_of
from core.script.triggers import is_live
from core.world import Noise, World

MOST_CONES = 4  # Besides the selected one, this many enemies with a narrow view show their sight.
RIPPLE_TICKS = ticks(3)  # A ripple spreads for this long. Then a shout goes, and a noise is still.
RIPPLE_SPEED = 2.0  # This is in cells a second.
RIPPLE_GAP_COLUMNS = 4  # Ripples are at least this far apart, and at least a cell.
OUTLINE_INSET = 0.1  # An area's outline lies this many cells inside it, clear of its walls.

Paths = Sequence[Sequence[Point]]
Trails = tuple[Paths, Paths]  # These are the paths walked in an earlier future, and in this one.
NO_TRAILS: Trails = ((), ())


class Scene(Struct, frozen=True):
    """All that the layers draw from."""

    world: World
    view: MapView
    enemies: list[Enemy]  # These are alive, and come nearest first.
    selected: Enemy | None
    trails: Trails


class Layer(Struct, frozen=True):
    label: str
    about: str
    sample: str  # In a legend, this stands for what the layer draws in pixels.
    ink: Ink
    draw: Callable[[Scene, MapPen, Ink], bool]  # It returns whether anything came into view.

    def sample_for(self, *, as_text: bool) -> str:
        return self.ink.glyphs[0] if as_text else self.sample


def _sight(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    if scene.selected is None:
        return False
    return pen.shade(ink, [sight_field(scene.world, scene.selected)])


def _others_sight(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    """Shade what the nearest enemies see, of those that could be crept up on."""
    watchers = [
        enemy
        for enemy in scene.enemies
        if enemy.type.view < 360
        and enemy is not scene.selected
        and scene.view.shows(enemy.at, margin=enemy.type.sight)
    ]
    if not watchers:
        return False
    return pen.shade(ink, [sight_field(scene.world, enemy) for enemy in watchers[:MOST_CONES]])


def _searched(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    return scene.selected is not None and pen.dots(ink, scene.selected.journey.searched, size=0.5)


def _triggers(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    world = scene.world
    level = world.level
    armed = {one.when.enter for number, one in enumerate(level.triggers) if is_live(world, number)}
    sides: list[Points] = []
    for area in level.areas:
        if area.name is not None and area.name in armed and scene.view.overlaps(*area.spans):
            sides += _outline(level, area)
    return bool(sides) and pen.segments(ink, np.concatenate(sides))


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """Return a closed path round a box."""
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _outline(level: Level, area: Area) -> Iterator[Points]:
    """Yield the segments round an area of any shape, for each of the four ways that they face."""
    xs, ys = area.spans
    near = OUTLINE_INSET
    far = 1 - OUTLINE_INSET
    if not area.zone:
        path = _box(xs.start + near, ys.start + near, xs.stop - near, ys.stop - near)
        yield np.array(list(pairwise(path)))
        return
    inside = np.pad(level.mask_of(area)[ys.start : ys.stop, xs.start : xs.stop], 1)
    sides = (
        (inside[:-2, 1:-1], ((0, near), (1, near))),
        (inside[2:, 1:-1], ((0, far), (1, far))),
        (inside[1:-1, :-2], ((near, 0), (near, 1))),
        (inside[1:-1, 2:], ((far, 0), (far, 1))),
    )
    for neighbour, segment in sides:
        cells = np.argwhere(inside[1:-1, 1:-1] & ~neighbour)[:, ::-1] + (xs.start, ys.start)
        yield cells[:, np.newaxis] + np.array(segment)


def _noise(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    return scene.world.noise is not None and _ripple(scene, pen, ink, scene.world.noise)


def _shout(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    shout = scene.world.shout
    if shout is None or scene.world.tick - shout.tick > RIPPLE_TICKS:
        return False
    return _ripple(scene, pen, ink, shout)


def _ripple(scene: Scene, pen: MapPen, ink: Ink, noise: Noise) -> bool:
    """Draw rings that spread from a noise, over only the cells that it reached."""
    if not noise.cells:
        return False
    xs, ys = np.array(noise.cells).T
    reached = np.zeros_like(scene.world.grid.walls.mask)
    reached[ys, xs] = True
    farthest = np.hypot(xs + 0.5 - noise.origin[0], ys + 0.5 - noise.origin[1]).max() + 0.5
    gap = max(1.0, RIPPLE_GAP_COLUMNS / scene.view.zoom)
    age = min(scene.world.tick - noise.tick, RIPPLE_TICKS) * TICK
    first = gap / 2 + age * RIPPLE_SPEED % gap
    return pen.rings(ink, noise.origin, np.arange(first, max(farthest, first + 0.1), gap), reached)


def _reach(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    enemy = scene.selected
    if enemy is None:
        return False
    attacks = (task for task in enemy.makeup.tasks.values() if task.attacks)
    return pen.rings(ink, enemy.at, {task.reach(enemy) or enemy.type.range for task in attacks})


def _target_range(which: int, scene: Scene, pen: MapPen, ink: Ink) -> bool:
    """Draw the ring inside which the selected enemy takes a target (0), or keeps one (1)."""
    enemy = scene.selected
    if enemy is None:
        return False
    ranges = (task.ranges(enemy) for task in enemy.makeup.tasks.values())
    radii = {pair[which] for pair in ranges if pair}
    # A range that is only its sight is shown already, by the cone.
    return pen.rings(ink, enemy.at, radii - {enemy.type.sight})


def _patrols(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    return pen.lines(ink, ([*enemy.circuit, *enemy.circuit[:1]] for enemy in scene.enemies))


def _sight_lines(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    watchers = (enemy for enemy in scene.enemies if enemy.sees and enemy.foe is None)
    return pen.segments(ink, [(enemy.at, scene.world.foe_of(enemy).at) for enemy in watchers])


def _fights(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    fighters = (enemy for enemy in scene.enemies if enemy.foe is not None and enemy.has_target)
    return pen.segments(ink, [(enemy.at, scene.world.foe_of(enemy).at) for enemy in fighters])


def _links(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    threads = threads_of(scene.world)
    return pen.segments(ink, [(thread.start[:2], thread.end[:2]) for thread in threads])


def _routes(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    return pen.lines(ink, ((enemy.at, *enemy.journey.route) for enemy in scene.enemies))


def _trails(which: int, scene: Scene, pen: MapPen, ink: Ink) -> bool:
    return pen.lines(ink, scene.trails[which])


def _footprints(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    squares = []
    for enemy in scene.enemies:
        x, y = enemy.at
        half = enemy.radius
        squares.append(_box(x - half, y - half, x + half, y + half))
    return pen.lines(ink, squares)


def _last_known(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    """Mark where each enemy believes its foe to be, unless it is right about that."""
    places = [
        enemy.lkp
        for enemy in scene.enemies
        if enemy.lkp and math.dist(enemy.lkp, scene.world.foe_of(enemy).at) > enemy.radius
    ]
    return pen.marks(ink, places)


def _bolts(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    world = scene.world
    places = [bolt.at for bolt in world.bolts] + [missile.at for missile in world.missiles]
    return pen.dots(ink, places, size=1)


def _arrivals(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    places = [arrival.at for arrival in scene.world.incoming if arrival.at]
    return pen.marks(ink, places)


def _respawns(scene: Scene, pen: MapPen, ink: Ink) -> bool:
    is_in_view = False
    for enemy in scene.world.enemies:
        if is_returning(enemy):
            text = f"{ink.glyphs}{enemy.seconds_left('respawn'):.1f}"
            is_in_view |= pen.label(ink, enemy.at, text)
    return is_in_view


# Later layers are drawn over earlier ones. Shading adds to what is there, so it comes first.
LAYERS = {
    "sight": Layer(
        "it sees",
        "The selected enemy would see you anywhere on this ground.",
        "▓",
        Ink(0xFFD838, "·"),
        _sight,
    ),
    "views": Layer(
        "others see",
        "The nearest enemies that cannot see all round would see you here.",
        "▓",
        Ink(0xF05038, "'"),
        _others_sight,
    ),
    "searched": Layer(
        "searched",
        "The selected enemy's last search for a route tried these places.",
        "∙",
        Ink(0x4C78D0, ":"),
        _searched,
    ),
    "triggers": Layer(
        "trigger",
        "Something happens when you step into this area.",
        "╌",
        Ink(0x9868C0, '"', DASHED),
        _triggers,
    ),
    "noise": Layer(
        "last noise",
        "The last noise carried this far.",
        ")",
        Ink(0x8CA0B8, ")("),
        _noise,
    ),
    "shouts": Layer(
        "shout",
        "An enemy has just called for help, and was heard this far.",
        ")",
        Ink(0xF0A0D0, "}{", DASHED),
        _shout,
    ),
    "loses": Layer(
        "loses you",
        "The selected enemy gives up its chase once you are outside this ring.",
        "◌",
        Ink(0x9C98B0, ";", DOTTED),
        partial(_target_range, 1),
    ),
    "notices": Layer(
        "notices you",
        "The selected enemy takes you as its target inside this ring.",
        "◌",
        Ink(0xE0DCF0, "^", DASHED),
        partial(_target_range, 0),
    ),
    "reach": Layer(
        "its reach",
        "The selected enemy can attack you inside this ring.",
        "○",
        Ink(0xF08C28, "•"),
        _reach,
    ),
    "patrols": Layer(
        "patrol",
        "An enemy walks this round while it is after nobody.",
        "╌",
        Ink(0x48A858, "°", DASHED),
        _patrols,
    ),
    "after": Layer(
        "path now",
        "You and the selected enemy have gone this way, since your change.",
        "━",
        Ink(colours.GREEN, "━"),
        partial(_trails, 1),
    ),
    "before": Layer(
        "path before",
        "You and the selected enemy went this way, before your change.",
        "╌",
        Ink(colours.WHITE, "╌", DASHED),
        partial(_trails, 0),
    ),
    "sees": Layer(
        "sees you",
        "This enemy has you in sight now.",
        "…",
        Ink(0xFF8878, "!", DOTTED),
        _sight_lines,
    ),
    "fights": Layer(
        "fight",
        "One enemy is after another.",
        "╌",
        Ink(colours.RED, "×", DASHED),
        _fights,
    ),
    "routes": Layer(
        "route",
        "An enemy plans to walk this way.",
        "━",
        Ink(colours.CYAN, ARROWS),
        _routes,
    ),
    "footprints": Layer(
        "footprint",
        "An enemy takes up this square, and fits only where that does.",
        "□",
        Ink(0xB0A8C8, "▒"),
        _footprints,
    ),
    "bolts": Layer("bolt", "A bolt or a missile is in flight.", "●", Ink(0xFFF0B0, "●"), _bolts),
    "lkp": Layer(
        "thinks you are here",
        "An enemy last saw or heard its target here.",
        "?",
        Ink(colours.VIOLET, "?"),
        _last_known,
    ),
    "links": Layer(
        "linked",
        "A soul stone will bring back this corpse, or a warden shields this ally.",
        "~",
        Ink(colours.GREEN, "~"),
        _links,
    ),
    "arrivals": Layer(
        "arriving", "An enemy is about to appear here.", "▼", Ink(colours.VIOLET, "▼"), _arrivals
    ),
    "respawns": Layer(
        "comes back",
        "This corpse returns in this many seconds.",
        "†",
        Ink(colours.GREY, "†"),
        _respawns,
    ),
}
