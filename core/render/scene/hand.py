"""Works out how the weapon in hand is held at this tick."""

import math

from msgspec import Struct

from core.base.clock import ticks
from core.catalog.weapons import Gun
from core.render.scene.figure import frame_at
from core.world import World

FLASH_TICKS = 6  # This outlasts the fastest guns' cooldown, so they glow rather than strobe.
LONGEST_RECOIL = 36  # A recoil lasts at most this many ticks.
RAPID_FRAME_TICKS = 4  # A rapid gun's frames go round at this pace, whenever it was fired.
JOLT_TICKS = 10  # The view has settled this long after a shot.
# The room stays lit for a third of a second, so no rate of fire can pulse it any faster than that.
GLOW_TICKS = 20
GLOW_FADE_TICKS = 12
# In a change of weapon, the old one sinks for the first of these times, and the new one rises.
LOWER_TICKS = 6
RAISE_TICKS = 14
# The gun moves by these shares of the view's height.
SWAY = 0.035
BOB = 0.02
RATTLE = 0.012
RELOAD_DROP = 0.07
RELOAD_ASIDE = 0.16
RELOAD_SHOVE = 0.035
DRAW_DROP = 0.4
SWAY_RATE = 1.6  # The sway advances by this many radians for each unit walked.
RELOAD_SHOVES = 3  # The gun is shoved this many times, as rounds go in.


class Hand(Struct):
    gun: Gun
    frame: str
    flash: str = ""  # This is the frame of the muzzle's flash, and is empty if there is none.
    sway: float = 0.0  # The gun is moved right by this share of the view's height.
    drop: float = 0.0  # The gun is moved down by this share of the view's height.
    glow: float = 0.0  # The flash lights the room by this much. A pistol's is 1.
    jolt: float = 0.0  # The view is thrown up by this share of its height.

    @classmethod
    def of(cls, world: World, *, steady: bool = False) -> "Hand":
        """Return the player's hand. With `steady` it does not flash, kick or sway."""
        player = world.player
        since_shot = world.tick - player.fired_at
        since_swap = player.ticks_since_swap
        weapon = player.weapon
        drop = 0.0
        is_recoiling = True
        # A shot from the new weapon cuts the change short.
        if since_swap is not None and since_shot > since_swap:
            is_recoiling = since_swap < LOWER_TICKS
            if is_recoiling:
                weapon = player.arsenal.get(player.put_away, weapon)
            drop = _drop_in_swap(since_swap)
        hand = cls(weapon.gun, weapon.gun.idle, drop=drop)
        if is_recoiling:
            hand._fire(world.tick, since_shot, ticks(weapon.cooldown), steady=steady)
        if "reload" in player.timers:
            hand._reload(player.progress("reload"), steady=steady)
        if not steady:
            swing = player.walked * SWAY_RATE
            hand.sway += SWAY * math.sin(swing)
            hand.drop += BOB * (1 - math.cos(2 * swing)) / 2
        return hand

    def _fire(self, tick: int, since_shot: int, cooldown: int, *, steady: bool) -> None:
        """Add whatever is left of the last shot: its frames, its flash and its kick."""
        gun = self.gun
        if gun.flash and not steady:
            fading = 1 - (since_shot - GLOW_TICKS) / GLOW_FADE_TICKS
            self.glow = gun.glow * max(0.0, min(1.0, fading))
        recoil = min(LONGEST_RECOIL, max(FLASH_TICKS, cooldown))
        if not 0 <= since_shot < recoil:
            return
        is_rapid = cooldown <= FLASH_TICKS
        if is_rapid:
            firing_step = flash_step = tick // RAPID_FRAME_TICKS
        else:
            firing_step = since_shot * len(gun.firing) // recoil
            flash_step = since_shot * len(gun.flash) // FLASH_TICKS
        self.frame = gun.firing[firing_step % len(gun.firing)]
        if steady:
            return
        if gun.flash and since_shot < FLASH_TICKS:
            self.flash = gun.flash[flash_step % len(gun.flash)]
        # The kick builds while the flash shows, or it would carry the flash out of the view.
        built = 1.0 if is_rapid else min(1.0, (since_shot + 1) / FLASH_TICKS)
        self.drop += gun.kick * built * (1 - since_shot / recoil)
        self.jolt = gun.jolt * max(0.0, 1 - since_shot / JOLT_TICKS) ** 2
        if is_rapid:
            self.sway += RATTLE if firing_step % 2 else -RATTLE

    def _reload(self, progress: float, *, steady: bool) -> None:
        """Bring the gun down and to one side, work on it there, and bring it back."""
        lowered = min(1.0, 2.5 * math.sin(math.pi * progress))
        self.drop += RELOAD_DROP * lowered
        self.sway -= RELOAD_ASIDE * lowered
        if not steady:
            self.drop += RELOAD_SHOVE * math.sin(math.pi * RELOAD_SHOVES * progress) ** 8
        # The shot that emptied the gun plays out first.
        if self.gun.reloading and self.frame == self.gun.idle and not self.flash:
            self.frame = frame_at(self.gun.reloading, progress)


def _drop_in_swap(since_swap: int) -> float:
    if since_swap < LOWER_TICKS:
        return DRAW_DROP * (since_swap / LOWER_TICKS) ** 2
    to_rise = max(0.0, 1 - (since_swap - LOWER_TICKS) / RAISE_TICKS)
    return DRAW_DROP * to_rise**2
