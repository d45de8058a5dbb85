"""How the weapon in hand is held at this tick."""

import math

from msgspec import Struct

from core.base.clock import ticks
from core.catalog.weapons import Gun
from core.world import World

FLASH_TICKS = 6  # longer than the fastest guns' cooldown, so they glow rather than strobe
LONGEST_RECOIL = 30
# The room stays lit for a third of a second, so no rate of fire can pulse it any faster than that.
GLOW_TICKS, GLOW_FADE_TICKS = 20, 12


class Hand(Struct, frozen=True):
    gun: Gun
    frame: str
    flash: str  # its frame, or empty
    sway: float  # to the right, as a share of the view's height
    drop: float  # downward, likewise
    glow: float  # how much its flash lights the room, up to 1

    @classmethod
    def of(cls, world: World, *, steady: bool = False) -> "Hand":
        player = world.player
        gun, since = player.weapon.gun, world.tick - player.fired_at
        recoil = min(LONGEST_RECOIL, max(FLASH_TICKS, ticks(player.weapon.cooldown)))
        frame, flash = gun.idle, ""
        walked = 0.0 if steady else player.walked
        drop = 0.02 * (1 - math.cos(walked * 3.2)) / 2
        if 0 <= since < recoil:
            rapid = ticks(player.weapon.cooldown) <= FLASH_TICKS
            beat = world.tick // 4 if rapid else since * len(gun.firing) // recoil
            frame = gun.firing[beat % len(gun.firing)]
            drop += 0.035 * (1 - since / recoil) * (not steady)
            if since < FLASH_TICKS and gun.flash and not steady:
                flash = gun.flash[(world.tick // 4 if rapid else since // 3) % len(gun.flash)]
        if "reload" in player.timers:
            drop += 0.2 * min(1.0, 2.5 * math.sin(math.pi * player.progress("reload")))
        drop += 0.3 * (1 - player.progress("draw"))
        glow = max(0.0, min(1.0, 1 - (since - GLOW_TICKS) / GLOW_FADE_TICKS))
        glow *= bool(gun.flash) and not steady
        return cls(gun, frame, flash, 0.035 * math.sin(walked * 1.6), drop, glow)
