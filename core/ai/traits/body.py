"""These are the traits that need to remember nothing."""

from core.ai.brain import stagger
from core.ai.task import start_cooldown
from core.ballistics.sight import touches_foe
from core.behaviour import Trait
from core.enemy import Enemy, State
from core.world import Hit, World

RECOVERY_SECONDS = 0.35  # An enemy with the recovery trait stops for this long after a wound.
# An enemy hurts another by touch at most this often, because enemies lack the moment of immunity
# that the player has after a hit.
CONTACT_SECONDS_BETWEEN_ENEMIES = 1.0


class Contact(Trait):
    summary = "hurts by touch"

    def touch(self, world: World, enemy: Enemy) -> None:
        if (
            enemy.state in (State.AWARE, State.ATTACKING)
            and not enemy.buried
            and "contact" not in enemy.timers
            and touches_foe(world, enemy)
        ):
            world.strike(enemy, "contact")

    def landed(self, enemy: Enemy, hit: Hit) -> None:
        if hit.cause == "contact":
            least = CONTACT_SECONDS_BETWEEN_ENEMIES if isinstance(hit.victim, Enemy) else 0.0
            enemy.start("contact", max(least, enemy.type.contact_cooldown))


class Splits(Trait):
    summary = "splits in two when it dies"
    leaves_no_corpse = True

    def died(self, world: World, enemy: Enemy) -> None:
        if not enemy.child:
            world.splitting.append(enemy)


class Recovery(Trait):
    summary = "stops to recover after every wound"

    def wounded(self, world: World, enemy: Enemy) -> bool:
        stagger(world, enemy, RECOVERY_SECONDS, "recovery")
        start_cooldown(world, enemy)
        return True


class Flies(Trait):
    summary = "flies over bodies and ledges, but not walls"
    airborne = True


class Inert(Trait):
    summary = "is a thing to break: it is no kill, stays broken, and other enemies ignore it"
    inert = True
    leaves_no_corpse = True  # Its rubble is nothing that can be raised.

    def wounded(self, world: World, enemy: Enemy) -> bool:
        return True
