"""Makes a body a bomb. Its type's windup is the fuse, and its range is the blast's radius."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.ballistics.kegs import light_all_within
from core.ballistics.sight import caught_by, touches_foe
from core.behaviour import Posture, Trait
from core.enemy import Enemy
from core.space.ground import EYE
from core.space.threats import Threat, Zone
from core.world import World


@dataclass(slots=True)
class Wick:
    """This is what `Fuse` remembers of one enemy."""

    lit: bool = False


class Fuse(Trait):
    summary = "lights a fuse on contact, then explodes"
    remembers = Wick
    leaves_no_corpse = True

    def act(self, world: World, enemy: Enemy) -> bool:
        wick = enemy.recall(Wick)
        if enemy.buried:
            return False
        if not wick.lit:
            if touches_foe(world, enemy):
                wick.lit = True
                enemy.start("fuse", enemy.type.windup)
                world.emit({"kind": "fuse", "enemy": enemy.id})
            return False
        if "fuse" in enemy.timers:
            return False
        world.emit({"kind": "explode", "enemy": enemy.id})
        light_all_within(world, enemy.at, enemy.type.range, enemy.z + EYE)
        world.show("blast", enemy.at, enemy.z - world.ground.floor_at(enemy.at) + enemy.feet)
        for victim in caught_by(world, enemy, enemy.type.range, stray=True):
            world.strike(enemy, "blast", victim)
        return True

    def cease(self, enemy: Enemy) -> None:
        enemy.recall(Wick).lit = False

    def warns(self, enemy: Enemy) -> bool:
        return enemy.recall(Wick).lit

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        if self.warns(enemy):
            yield Zone(enemy.at, enemy.type.range, enemy.progress("fuse"))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if self.warns(enemy):
            posture.windup = enemy.progress("fuse")
            posture.countdown = enemy.seconds_left("fuse")
