"""Makes the figures that are not monsters."""

import math
from collections.abc import Callable, Iterator

from core.catalog.themes import PROPS, prop_in
from core.catalog.weapons import WEAPONS
from core.combat.missiles import height_of
from core.geometry import Point, ahead
from core.level import KEG
from core.render.scene import looks
from core.render.scene.figure import TRAIL, Figure, Thing, fade, frame_at
from core.render.scene.glows import look_of
from core.render.scene.layout import Layout
from core.render.scene.wounds import SPRAYS, sprays
from core.script.arrivals import ARRIVAL_TICKS
from core.world import Bolt, Missile, World

FLICKER_TICKS = 10  # A flame or a bolt shows each of its frames for this long.
HIGHEST_HOOK = 2.6  # In a taller room, a prop hangs from this height.
PICKUP_LIFT = 0.12
LIT_KEG = 231  # A keg whose fuse is lit has this xterm colour.
MUZZLE = 0.7  # A missile is first seen this far out.
FULL_GROWN = 3.0  # It is at its full size and height once it has flown this far.
FROM_BEHIND = 4  # This rotation of a sprite shows its back.

ViewTest = Callable[[Point], bool]


def things_at_rest(world: World, layout: Layout, in_view: ViewTest) -> Iterator[Figure]:
    floor_at = world.ground.floor_at
    beat = world.tick // FLICKER_TICKS
    for number, placed in enumerate(world.level.props):
        if in_view(placed.at) and placed.type != KEG:
            prop = prop_in(placed.type, layout.theme_at(placed.at).column)
            thing = Thing(prop, prop.frames[(beat + number) % len(prop.frames)])
            feet = 0.0
            if prop.hangs:
                headroom = layout.ceiling_at(placed.at) - floor_at(placed.at)
                feet = min(HIGHEST_HOOK, headroom) - prop.height
            opacity = 1.0 if placed.solid else fade(world, placed.at)
            yield Figure(placed.at, feet, prop.height, thing, opacity, floor_at(placed.at))
    for keg in world.kegs:
        if in_view(keg.at):
            look = PROPS[KEG]
            tint = look.tint if keg.bursts_at is None else LIT_KEG
            thing = Thing(look, look.frames[beat // 3 % 2], tint=tint)
            yield Figure(keg.at, 0.0, look.height, thing, ground=floor_at(keg.at))
    for pickup in world.pickups:
        if in_view(pickup.at):
            look = looks.PICKUPS[pickup.type]
            thing = Thing(look, look.frames, tint=look.tint)
            yield Figure(pickup.at, PICKUP_LIFT, look.height, thing, ground=floor_at(pickup.at))
    for coming in world.incoming:
        if coming.at and in_view(coming.at):
            look = looks.EFFECTS["arrival"][0]
            frame = frame_at(look.frames, (coming.due - world.tick) / ARRIVAL_TICKS)
            thing = Thing(look, frame, centred=True)
            yield Figure(coming.at, 0.6, look.height, thing, 0.8, floor_at(coming.at))


def things_in_flight(world: World, in_view: ViewTest) -> Iterator[Figure]:
    beat = world.tick // FLICKER_TICKS
    for bolt in world.bolts:
        if in_view(bolt.at):
            yield from _of_bolt(world, bolt, beat)
    for missile in world.missiles:
        if missile.flown > MUZZLE and in_view(missile.at):
            yield from _of_missile(missile, beat)
    blood = [effect for effect in world.effects if effect.kind in SPRAYS and in_view(effect.at)]
    yield from sprays(blood, world.player.at, world.tick)
    for effect in world.effects:
        if effect.kind in looks.EFFECTS and in_view(effect.at):
            look, duration = looks.EFFECTS[effect.kind]
            progress = (world.tick - effect.born) / duration
            if progress < 1:
                thing = Thing(look, frame_at(look.frames, progress), centred=effect.height > 0)
                yield Figure(effect.at, effect.height, look.height, thing, 0.9, effect.z)


def _of_bolt(world: World, bolt: Bolt, beat: int) -> Iterator[Figure]:
    look = look_of(world, bolt)
    thing = Thing(look, look.frames[beat % len(look.frames)], centred=True)
    yield Figure(bolt.at, bolt.height, look.height * (1.5 if bolt.blast else 1), thing)
    if bolt.homing:  # A tail marks a bolt that follows its target.
        for behind, opacity in TRAIL:
            at = ahead(bolt.at, bolt.angle, -behind)
            yield Figure(
                at, bolt.height - bolt.slope * behind, look.height * 0.7, thing, opacity + 0.3
            )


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
