"""Says which of the dead a soul stone holds, and which have been laid to rest.

A soul stone is any enemy without tasks whose death sets off a trigger with `rest`. Nothing of this
is stored, since it all follows from the triggers that have gone off.
"""

from collections.abc import Iterator

from core.enemy import Enemy
from core.trigger import Rest
from core.world import World

RISE_SECONDS = 1.0  # A corpse is seen to stir for this long before it returns.


def can_return(enemy: Enemy) -> bool:
    """Return whether an enemy is of a kind that comes back, on a level where the dead do."""
    return not (enemy.boss or enemy.child or enemy.makeup.inert) and enemy.summoner is None


def is_returning(enemy: Enemy) -> bool:
    """Return whether an enemy has died, and is counting down to its return."""
    return "respawn" in enemy.timers and not enemy.unborn


def is_at_rest(world: World, enemy: Enemy) -> bool:
    """Return whether a trigger has said that this enemy returns no more."""
    tag = world.tag_of(enemy)
    return any(number in world.fired and rest.covers(tag) for number, rest in world.rests)


def stones(world: World) -> Iterator[tuple[Enemy, Rest]]:
    """Yield each soul stone whose trigger has yet to go off, with what that will do."""
    for number, rest in world.rests:
        tag = world.level.triggers[number].when.dead
        if tag is None or number in world.fired:
            continue
        for enemy in world.enemies:
            if not (enemy.makeup.tasks or enemy.unborn) and world.tag_of(enemy) == tag:
                yield enemy, rest


def stones_holding(world: World, dead: Enemy) -> list[Enemy]:
    """Return the stones, whole or broken, whose trigger would lay an enemy to rest."""
    return [stone for stone, rest in stones(world) if rest.covers(world.tag_of(dead))]


def holder_of(world: World, dead: Enemy) -> Enemy | None:
    """Return a standing stone that will bring a corpse back, or None."""
    if not is_returning(dead):
        return None
    return next((stone for stone in stones_holding(world, dead) if stone.alive), None)


def bonds(world: World) -> Iterator[tuple[Enemy, Enemy]]:
    """Yield each standing stone, with each corpse that breaking it would lay to rest."""
    standing = [(stone, rest) for stone, rest in stones(world) if stone.alive]
    corpses = [enemy for enemy in world.enemies if is_returning(enemy)] if standing else []
    for stone, rest in standing:
        for dead in corpses:
            if rest.covers(world.tag_of(dead)):
                yield stone, dead


def lay_to_rest(world: World, rest: Rest) -> None:
    """Call off the return of each corpse that the action covers."""
    for enemy in world.enemies:
        if is_returning(enemy) and rest.covers(world.tag_of(enemy)):
            enemy.cancel("respawn")
            enemy.rested_at = world.tick
            world.emit({"kind": "rest", "enemy": enemy.id})
