"""How the weapon in hand is held at this tick."""

import math
from dataclasses import dataclass

from core.base.clock import ticks
from core.render.scene.looks import GUNS, Gun
from core.world import World

FLASH_TICKS = 6  # longer than the fastest guns' cooldown, so they glow rather than strobe
LONGEST_RECOIL = 30


@dataclass(frozen=True)
class Hand:
    gun: Gun
    frame: str
    flash: str  # its frame, or empty
    sway: float  # to the right, as a share of the view's height
    drop: float  # downward, likewise

    @classmethod
    def of(cls, world: World) -> "Hand":
        player = world.player
        gun, since = GUNS[player.kit.in_hand], world.tick - player.fired_at
        recoil = min(LONGEST_RECOIL, max(FLASH_TICKS, ticks(player.weapon.cooldown)))
        frame, flash = gun.idle, ""
        drop = 0.02 * (1 - math.cos(player.walked * 3.2)) / 2
        if 0 <= since < recoil:
            rapid = ticks(player.weapon.cooldown) <= FLASH_TICKS
            beat = world.tick // 4 if rapid else since * len(gun.firing) // recoil
            frame = gun.firing[beat % len(gun.firing)]
            drop += 0.035 * (1 - since / recoil)
            if since < FLASH_TICKS and gun.flash:
                flash = gun.flash[(world.tick // 4 if rapid else since // 3) % len(gun.flash)]
        if "reload" in player.timers:
            drop += 0.2 * min(1.0, 2.5 * math.sin(math.pi * player.progress("reload")))
        drop += 0.3 * (1 - player.progress("draw"))
        return cls(gun, frame, flash, 0.035 * math.sin(player.walked * 1.6), drop)
