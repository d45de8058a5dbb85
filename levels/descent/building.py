"""Builds one level, step by step. Any step may find that this try cannot go on."""

from core.base.rng import Rng
from levels.descent.ambushes import build_trapdoor, fill_hall, guard_exit, spring_trapdoor
from levels.descent.arena import build_arena
from levels.descent.cast import cast_at
from levels.descent.dressing import dress
from levels.descent.fights import add_fights
from levels.descent.first_view import face_the_view
from levels.descent.layout import lay_out
from levels.descent.locks import hang_doors, place_exit, place_opener, way_back
from levels.descent.places import Place
from levels.descent.plots import ARENA, CLOSET, Plot
from levels.descent.roofs import build_roofs, choose_themes
from levels.descent.schemes import furnish
from levels.descent.secrets import add_ledge, stock_hideaway
from levels.descent.site import Room, Site
from levels.descent.storeys import build_terraces, set_storeys, sink_exit
from levels.descent.supplies import add_supplies

HARDER_BY = 2  # The monsters that only hard has are those of this many depths further down.


def build(rng: Rng, plot: Plot, place: Place, depth: int) -> Site:
    """Return a finished site, or raise `NoFitError`."""
    site = lay_out(rng, plot, place, depth)
    set_storeys(rng, site)
    choose_themes(rng, site)
    hang_doors(rng, site)
    place_exit(site, site.rooms["exit"])
    sink_exit(site, site.rooms["exit"])
    face_the_view(site)

    # What the plot needs is built first, and the rest has to fit round it.
    rooms = [room for room in site.rooms.values() if room.part.size not in (CLOSET, ARENA)]
    key_rooms = [room for room in rooms if room.part.opens]
    for room in key_rooms:
        if room.part.back_by == "drop":
            add_ledge(rng, site, way_back(site, room))
    trapdoors = {room: build_trapdoor(rng, site, room) for room in rooms if room.part.ambush}
    for room in rooms:
        build_terraces(rng, site, room)
    causes = {room: place_opener(site, room) for room in key_rooms}
    if "arena" in site.rooms:
        build_arena(rng, site, site.rooms["arena"])
    furnish(rng, site, rooms)
    build_roofs(rng, site)

    cast = cast_at(rng, depth)
    for room, cause in causes.items():
        fill_hall(rng, site, room, cause, cast)
    for room, trapdoor in trapdoors.items():
        spring_trapdoor(rng, site, room, trapdoor, cast)
    if "last" in site.rooms and not site.rooms["last"].part.ambush:
        guard_exit(site, site.rooms["last"], cast)
    add_fights(rng, site, rooms, cast, cast_at(rng, depth + HARDER_BY))
    stock_hideaway(rng, site, site.rooms["hideaway"])
    add_supplies(rng, site, _in_order_of_play(site, rooms))
    dress(rng, site)
    return site


def _in_order_of_play(site: Site, rooms: list[Room]) -> list[Room]:
    """Return the rooms on the way, each lock's after the room that opens it."""
    ordered = [site.first_room]
    waiting = [room for room in rooms[1:] if not room.part.is_optional]
    while waiting:
        parts = [room.part for room in ordered]
        for room in waiting:
            is_locked = room.part.by == "lock" and all(one.opens != room.part.name for one in parts)
            if site.rooms[room.part.after] in ordered and not is_locked:
                break
        ordered.append(room)
        waiting.remove(room)
    return ordered
