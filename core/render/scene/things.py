"""Makes the figures that are not monsters."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.catalog.themes import PROPS, prop_in
from core.catalog.weapons import WEAPONS
from core.combat.missiles import height_of
from core.geometry import Point, ahead, bearing
from core.level import KEG
from core.render.compiled import Double2
from core.render.kernels.view import NEAR
from core.render.scene import looks
from core.render.scene.camera import looming_depth
from core.render.scene.figure import TRAIL, Figure, Thing, fade, frame_at
from core.render.scene.glows import look_of
from core.render.scene.layout import Layout
from core.render.scene.sight import ON_THE_FLOOR, Sight, table_of
from core.render.scene.wounds import SPRAYS, sprays
from core.script.arrivals import ARRIVAL_TICKS
from core.world import Bolt, Missile, World

FLICKER_TICKS = 10  # A flame or a bolt shows each of its frames for this long.
HIGHEST_HOOK = 2.6  # In a taller room, a prop hangs from this height.
PICKUP_LIFT = 0.12
# No prop or pickup is drawn beyond these bounds, so one whose bounds are hidden is passed over.
TALLEST_FRAME = 1.5  # This is a multiple of the prop's own height.
PROP_HALF_WIDTH = 0.85
PICKUP_TOP = 0.6
PICKUP_HALF_WIDTH = 0.55
LIT_KEG = 231  # A keg whose fuse is lit has this xterm colour.
MUZZLE = 0.7  # A missile is first seen this far out.
FULL_GROWN = 3.0  # It is at its full size and height once it has flown this far.
FROM_BEHIND = 4  # This rotation of a sprite shows its back.
_PICKUPS = {kind: Thing(look, look.frames, tint=look.tint) for kind, look in looks.PICKUPS.items()}


class Furnishing(NamedTuple):
    """Holds what never changes about one of a level's props."""

    at: Point
    frames: tuple[Thing, ...]
    is_solid: bool


@lru_cache(2)
def _furnishings(layout: Layout) -> tuple[list[Furnishing], Double2]:
    """Return a level's props, and their extents. A keg can burst, so the world holds those."""
    furnishings = []
    extents = []
    for number, placed in enumerate(layout.level.props):
        if placed.type == KEG:
            continue
        prop = prop_in(placed.type, layout.theme_at(placed.at).column)
        # Each starts on a frame of its own, or all the torches would flicker together.
        first = number % len(prop.frames)
        frames = tuple(Thing(prop, frame) for frame in prop.frames[first:] + prop.frames[:first])
        furnishings.append(Furnishing(placed.at, frames, placed.solid))
        tallest = prop.height * TALLEST_FRAME if len(frames) > 1 else prop.height
        top = HIGHEST_HOOK if prop.hangs else tallest
        extents.append((*placed.at, ON_THE_FLOOR, top, PROP_HALF_WIDTH))
    return furnishings, table_of(extents)


@lru_cache(2)
def _pickup_extents(places: tuple[Point, ...]) -> Double2:
    return table_of([(*at, ON_THE_FLOOR, PICKUP_TOP, PICKUP_HALF_WIDTH) for at in places])


def things_at_rest(world: World, layout: Layout, sight: Sight) -> Iterator[Figure]:
    floor_at = world.ground.floor_at
    beat = world.tick // FLICKER_TICKS
    for at, frames, is_solid in sight.choose(*_furnishings(layout)):
        thing = frames[beat % len(frames)]
        height = thing.look.height
        floor = floor_at(at)
        feet = 0.0
        if thing.look.hangs:
            feet = min(HIGHEST_HOOK, layout.ceiling_at(at) - floor) - height
        opacity = 1.0 if is_solid else fade(world, at)
        yield Figure(at, feet, height, thing, opacity, floor)
    for keg in sight.among(world.kegs):
        look = PROPS[KEG]
        tint = look.tint if keg.bursts_at is None else LIT_KEG
        thing = Thing(look, look.frames[beat // 3 % 2], tint=tint)
        yield Figure(keg.at, 0.0, look.height, thing, ground=floor_at(keg.at))
    places = tuple([pickup.at for pickup in world.pickups])
    for pickup in sight.choose(world.pickups, _pickup_extents(places)):
        thing = _PICKUPS[pickup.type]
        yield Figure(pickup.at, PICKUP_LIFT, thing.look.height, thing, ground=floor_at(pickup.at))
    yield from sight.among([*_arrivals(world)])


def _arrivals(world: World) -> Iterator[Figure]:
    """Yield the fog that gathers where an enemy is about to appear."""
    for coming in world.incoming:
        if coming.at:
            look = looks.EFFECTS["arrival"][0]
            frame = frame_at(look.frames, (coming.due - world.tick) / ARRIVAL_TICKS)
            thing = Thing(look, frame, centred=True)
            yield Figure(coming.at, 0.6, look.height, thing, 0.8, world.ground.floor_at(coming.at))


def things_in_flight(world: World, sight: Sight) -> Iterator[Figure]:
    beat = world.tick // FLICKER_TICKS
    for bolt in sight.among(world.bolts):
        yield from _of_bolt(world, bolt, beat)
    for missile in sight.among(world.missiles):
        if missile.flown > MUZZLE:
            yield from _of_missile(missile, beat)
    effects = sight.among(world.effects)
    if blood := [effect for effect in effects if effect.kind in SPRAYS]:
        yield from sprays(blood, world.player.at, world.tick)
    for effect in effects:
        if effect.kind in looks.EFFECTS:
            look, duration = looks.EFFECTS[effect.kind]
            progress = (world.tick - effect.born) / duration
            if progress < 1:
                thing = Thing(look, frame_at(look.frames, progress), centred=effect.height > 0)
                yield Figure(effect.at, effect.height, look.height, thing, 0.9, effect.z)


def _of_bolt(world: World, bolt: Bolt, beat: int) -> Iterator[Figure]:
    look = look_of(world, bolt)
    thing = Thing(look, look.frames[beat % len(look.frames)], centred=True)
    size = look.height * (1.5 if bolt.blast else 1)
    yield Figure(bolt.at, bolt.height, size * _shrinking(world, bolt.at), thing)
    if bolt.homing:  # A tail marks a bolt that follows its target.
        for behind, opacity in TRAIL:
            at = ahead(bolt.at, bolt.angle, -behind)
            size = look.height * 0.7 * _shrinking(world, at)
            yield Figure(at, bolt.height - bolt.slope * behind, size, thing, opacity + 0.3)


def _shrinking(world: World, at: Point) -> float:
    """Return the share of its size at which a bolt is drawn, which is less if it is very near.

    It still grows all the way in, as a monster does, but never so much that it hides the fight.
    """
    player = world.player
    depth = math.dist(player.at, at) * math.cos(bearing(player.at, at) - player.angle)
    depth = max(NEAR, depth)
    return depth / looming_depth(depth)


def _of_missile(missile: Missile, beat: int) -> Iterator[Figure]:
    """A missile leaves the gun small and low, so that it does not hide what it is aimed at."""
    weapon = WEAPONS[missile.weapon]
    look = looks.MISSILES[missile.weapon]
    grown = min(1.0, missile.flown / FULL_GROWN)
    height = height_of(missile) - 0.25 * (1 - grown)
    if weapon.damage_type == "fire":
        thing = Thing(look, frame_at(look.frames, missile.flown / 4), centred=True)
        at = ahead(missile.at, missile.angle + math.pi / 2, 0.07 * math.sin(missile.flown * 5))
        yield Figure(at, height - 0.08, look.height * grown, thing, 0.8)
        return
    thing = Thing(look, look.frames[beat % len(look.frames)], centred=True, rotation=FROM_BEHIND)
    yield Figure(missile.at, height, look.height * (0.4 + 0.6 * grown), thing)
    if missile.flown > 2 and weapon.missile and weapon.missile.smokes:
        smoke = Thing(looks.DUST, "C", centred=True)
        for behind, opacity in TRAIL:
            at = ahead(missile.at, missile.angle, -2 * behind)
            yield Figure(at, height - 0.1, 0.16, smoke, opacity)
