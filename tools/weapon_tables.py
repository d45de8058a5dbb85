"""Gives the rows of the manual's tables of weapons."""

import math

from core.catalog.arsenal import arsenal_with
from core.catalog.weapons import WEAPONS, Arsenal, Weapon
from levels.reading.weapons import campaign_weapons
from tools.firing_range import CROWD, QUEUE, ROOM, lone, seconds_to_kill

Table = tuple[str, list[list[object]]]  # The titles are separated by commas.

TRIALS = {
    **{f"20 HP at {distance:g}": lone(distance) for distance in (1.5, 2, 4, 10)},
    "a queue": QUEUE,
    "a crowd": CROWD,
    "a room": ROOM,
}


def _campaign() -> Arsenal:
    return arsenal_with(campaign_weapons())


def _shot(weapon: Weapon) -> str:
    """Return what one shot does, in a few words."""
    words = f"{weapon.damage}"
    if weapon.pellets > 1:
        words = f"{weapon.pellets} pellets of {words}, within {weapon.spread:g}°"
    if weapon.pattern == "pierce":
        words += ", to all in line"
    if weapon.pattern == "spread":
        words += f", and 1 to two more within {weapon.spread:g}°"
    if weapon.splash_radius:
        words += f", and {weapon.splash_damage} within {weapon.splash_radius:g} cells"
    return words


def _figures(arsenal: Arsenal) -> Table:
    titles = "key, weapon, damage, type, reach, cooldown s, magazine, reload s, start, cap, box"
    rows: list[list[object]] = [
        [
            key,
            weapon.name,
            _shot(weapon),
            weapon.damage_type,
            f"{weapon.reach:g}",
            weapon.cooldown,
            weapon.magazine,
            weapon.reload,
            weapon.reserve_start,
            weapon.reserve_cap,
            weapon.box,
        ]
        for key, weapon in enumerate(arsenal.values(), 1)
    ]
    return titles, rows


def campaign_figures() -> Table:
    return _figures(_campaign())


def plain_figures() -> Table:
    return _figures(WEAPONS)


def times_to_kill() -> Table:
    rows: list[list[object]] = []
    for name in WEAPONS:
        times = [seconds_to_kill(name, targets) for targets in TRIALS.values()]
        rows.append([name, *(f"{time:.1f}" if math.isfinite(time) else "" for time in times)])
    return ", ".join(["weapon", *TRIALS]), rows


def boxes() -> Table:
    rows: list[list[object]] = []
    for weapon in _campaign().values():
        if weapon.rounds:
            hp = weapon.box * weapon.damage * max(1, weapon.pellets)
            is_dropped = "yes" if weapon.loot else "no"
            rows.append([f"`{weapon.box_pickup}`", f"`{weapon.rounds.look.glyph}`", hp, is_dropped])
    return "pickup, on the map, HP in a box, dropped by the dead", rows
