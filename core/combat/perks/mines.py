"""Sets down the player's own kegs, and lights them. Such a keg blocks nobody's way."""

from core.ballistics.kegs import light
from core.combat.perks.common import monsters_near, note_use
from core.geometry import Point, ahead
from core.level import PROP_RADIUS
from core.play.fixtures import usable_cell
from core.play.platforms import lift_beside
from core.space.ground import CLIMB
from core.world import Keg, World

KEG_REST = "keg rest"  # While the player's timer of this name runs, no keg can be set down.
THROWS = (3.0, 2.5, 2.0, 1.5, 1.0, 0.5)  # A keg goes the furthest of these that has room.
TRIP_REACH = 1.5  # It is lit by a monster that comes within this many cells.
MOST_KEGS = 8  # Beyond this the oldest vanishes.


def can_set_keg(world: World) -> bool:
    """Say whether the use key would set down a keg now, since it has nothing else to work."""
    player = world.player
    if not (world.perks and world.perks.keg_seconds) or KEG_REST in player.timers:
        return False
    return usable_cell(world) is None and lift_beside(world, player) is None


def set_keg(world: World, rest_seconds: float) -> None:
    own = [keg for keg in world.kegs if keg.is_own]
    if len(own) >= MOST_KEGS:
        world.kegs.remove(own[0])
    at = _landing_place(world)
    world.kegs.append(Keg(at, is_own=True))
    world.player.start(KEG_REST, rest_seconds)
    world.show("dust", at)
    note_use(world, "keg_seconds", is_news=True)


def _landing_place(world: World) -> Point:
    """Return the furthest place ahead that a keg could roll to, or else the player's own."""
    player = world.player
    ground = world.ground
    for distance in THROWS:
        at = ahead(player.at, player.angle, distance)
        is_open = world.grid.player_walls.can_slide(player.at, at, PROP_RADIUS / 2)
        if is_open and (ground.is_flat or ground.can_walk(player.at, at, PROP_RADIUS / 2, CLIMB)):
            return at
    return player.at


def trip_kegs(world: World) -> None:
    """Light each of the player's kegs that has a monster beside it."""
    for keg in world.kegs:
        if keg.is_own and monsters_near(world, keg.at, world.ground.floor_at(keg.at), TRIP_REACH):
            light(world, keg)
