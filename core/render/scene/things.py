"""The figures that are not monsters."""

import math
from collections.abc import Callable, Iterator

from core.ballistics.bolts import BOLT_HEIGHT
from core.catalog.themes import PROPS
from core.catalog.weapons import WEAPONS
from core.combat.missiles import height_of
from core.geometry import Point, ahead
from core.level import KEG
from core.render.scene import looks
from core.render.scene.figure import TRAIL, Figure, Thing, fade, frame_at
from core.render.scene.glows import look_of
from core.render.scene.layout import Layout
from core.script.arrivals import ARRIVAL_TICKS
from core.world import Missile, World

FLICKER_TICKS = 10
HIGHEST_HOOK = 2.6
LIT_KEG = 231  # xterm
MUZZLE = 0.7  # a missile is first seen this far out
FROM_BEHIND = 4  # a sprite's rotation


def things_at_rest(
    world: World, layout: Layout, in_view: Callable[[Point], bool]
) -> Iterator[Figure]:
    beat = world.tick // FLICKER_TICKS
    for number, placed in enumerate(world.level.props):
        if placed.type != KEG and in_view(placed.at):
            prop = PROPS[placed.type]
            thing = Thing(prop, prop.frames[(beat + number) % len(prop.frames)])
            feet = (
                min(HIGHEST_HOOK, layout.zone_at(placed.at).height) - prop.height
                if prop.hangs
                else 0
            )
            opacity = 1 if placed.solid else fade(world, placed.at)
            yield Figure(placed.at, feet, prop.height, thing, opacity)
    for keg in (keg for keg in world.kegs if in_view(keg.at)):
        look = PROPS[KEG]
        tint = look.tint if keg.bursts_at is None else LIT_KEG
        yield Figure(keg.at, 0.0, look.height, Thing(look, look.frames[beat // 3 % 2], tint=tint))
    for pickup in world.pickups:
        if in_view(pickup.at):
            look = looks.PICKUPS[pickup.type]
            yield Figure(pickup.at, 0.12, look.height, Thing(look, look.frames))
    for coming in world.incoming:
        if coming.at and in_view(coming.at):
            look = looks.EFFECTS["arrival"][0]
            frame = frame_at(look.frames, (coming.due - world.tick) / ARRIVAL_TICKS)
            yield Figure(coming.at, 0.6, look.height, Thing(look, frame, centred=True), 0.8)


def things_in_flight(world: World, in_view: Callable[[Point], bool]) -> Iterator[Figure]:
    beat = world.tick // FLICKER_TICKS
    for bolt in (bolt for bolt in world.bolts if in_view(bolt.at)):
        look = look_of(world, bolt)
        thing = Thing(look, look.frames[beat % len(look.frames)], centred=True)
        yield Figure(bolt.at, BOLT_HEIGHT, look.height * (1.5 if bolt.blast else 1), thing)
        for behind, opacity in TRAIL if bolt.homing else ():  # a tail marks one that follows
            at = ahead(bolt.at, bolt.angle, -behind)
            yield Figure(at, BOLT_HEIGHT, look.height * 0.7, thing, opacity + 0.3)
    for missile in world.missiles:
        if missile.flown > MUZZLE and in_view(missile.at):
            yield from _of_missile(missile, beat)
    for effect in world.effects:
        if effect.kind in looks.EFFECTS and in_view(effect.at):
            look, duration = looks.EFFECTS[effect.kind]
            if (progress := (world.tick - effect.born) / duration) < 1:
                thing = Thing(look, frame_at(look.frames, progress), centred=effect.height > 0)
                yield Figure(effect.at, effect.height, look.height, thing, opacity=0.9)


def _of_missile(missile: Missile, beat: int) -> Iterator[Figure]:
    """It leaves the gun small and low, so that it does not hide what it is aimed at."""
    look, grown = looks.MISSILES[missile.weapon], min(1.0, missile.flown / 3)
    height = height_of(missile) - 0.25 * (1 - grown)
    if WEAPONS[missile.weapon].damage_type == "fire":
        thing = Thing(look, frame_at(look.frames, missile.flown / 4), centred=True)
        at = ahead(missile.at, missile.angle + math.pi / 2, 0.07 * math.sin(missile.flown * 5))
        yield Figure(at, height - 0.08, look.height * grown, thing, 0.8)
        return
    thing = Thing(look, look.frames[beat % len(look.frames)], centred=True, rotation=FROM_BEHIND)
    yield Figure(missile.at, height, look.height * (0.4 + 0.6 * grown), thing)
    kind = WEAPONS[missile.weapon].missile
    for behind, opacity in TRAIL if missile.flown > 2 and kind and kind.smokes else ():
        smoke = Thing(looks.DUST, "C", centred=True)
        yield Figure(
            ahead(missile.at, missile.angle, -2 * behind), height - 0.1, 0.16, smoke, opacity
        )
