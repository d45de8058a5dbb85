"""Works out how the weapon in hand is held at this tick."""

import math

from msgspec import Struct

from core.base.clock import ticks
from core.catalog.weapons import Gun
from core.world import World

FLASH_TICKS = 6  # This outlasts the fastest guns' cooldown, so they glow rather than strobe.
LONGEST_RECOIL = 30  # A recoil lasts at most this many ticks.
RAPID_FRAME_TICKS = 4  # A rapid gun's frames go round at this pace, whenever it was fired.
# The room stays lit for a third of a second, so no rate of fire can pulse it any faster than that.
GLOW_TICKS = 20
GLOW_FADE_TICKS = 12
# The gun moves by these shares of the view's height.
SWAY = 0.035
BOB = 0.02
KICK = 0.035
RELOAD_DROP = 0.2
DRAW_DROP = 0.3
SWAY_RATE = 1.6  # The sway advances by this many radians for each unit walked.


class Hand(Struct, frozen=True):
    gun: Gun
    frame: str
    flash: str  # This is the frame of the muzzle's flash, and is empty if there is none.
    sway: float  # The gun is moved right by this share of the view's height.
    drop: float  # The gun is moved down by this share of the view's height.
    glow: float  # The flash lights the room by this much, from 0 to 1.

    @classmethod
    def of(cls, world: World, *, steady: bool = False) -> "Hand":
        player = world.player
        gun = player.weapon.gun
        cooldown = ticks(player.weapon.cooldown)
        recoil = min(LONGEST_RECOIL, max(FLASH_TICKS, cooldown))
        since_shot = world.tick - player.fired_at
        flashes = bool(gun.flash) and not steady
        swing = 0.0 if steady else player.walked * SWAY_RATE

        frame = gun.idle
        flash = ""
        drop = BOB * (1 - math.cos(2 * swing)) / 2
        if 0 <= since_shot < recoil:
            if cooldown <= FLASH_TICKS:
                firing_step = flash_step = world.tick // RAPID_FRAME_TICKS
            else:
                firing_step = since_shot * len(gun.firing) // recoil
                flash_step = since_shot // 3
            frame = gun.firing[firing_step % len(gun.firing)]
            if flashes and since_shot < FLASH_TICKS:
                flash = gun.flash[flash_step % len(gun.flash)]
            if not steady:
                drop += KICK * (1 - since_shot / recoil)
        if "reload" in player.timers:
            drop += RELOAD_DROP * min(1.0, 2.5 * math.sin(math.pi * player.progress("reload")))
        drop += DRAW_DROP * (1 - player.progress("draw"))

        glow = 0.0
        if flashes:
            glow = max(0.0, min(1.0, 1 - (since_shot - GLOW_TICKS) / GLOW_FADE_TICKS))
        return cls(gun, frame, flash, SWAY * math.sin(swing), drop, glow)
