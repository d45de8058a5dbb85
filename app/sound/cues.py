"""Which sound each event makes, and where."""

from msgspec import Struct

from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS, Weapon
from core.events import Event, subject_of
from core.geometry import Point, centre_of
from core.world import World

PLAIN = {
    "reload": "SGCOCK",
    "empty": "TINK",
    "player_hit": "PLPAIN",
    "player_died": "PLDETH",
    "door": "BDOPN",
    "secret": "STNMOV",
    "switch": "SWTCHN",
    "locked": "NOWAY",
    "exit": "SWTCHX",
    "respawn": "TELEPT",
    "spawn": "TELEPT",
    "rescue": "ITMBK",
    "enemy_hit": "DMPAIN",
    "explode": "BAREXP",
    "quake": "BAREXP",
    "split": "SLOP",
    "raise": "SLOP",
    "summon": "TELEPT",
    "snipe": "SHOTGN",
    "teleport": "TELEPT",
    "open": "STNMOV",
    "close": "PSTOP",
}
WAKE, ATTACK, DEATH = range(3)  # places in a catalog row's `sounds`
VOICED = {"wake": WAKE, "shout": WAKE, "enemy_died": DEATH} | dict.fromkeys(
    ("strike", "bolt", "lunge", "swing", "fuse", "emerge"), ATTACK
)
ITEM, WEAPON, POWER = "ITEMUP", "WPNUP", "GETPOW"
POWERS = ("berserk", "invuln", "cloak", "soulsphere")


class Cue(Struct, frozen=True):
    sound: str
    at: Point | None  # None is the player's own


def cue_for(world: World, event: Event) -> Cue | None:
    if event["kind"] == "shot":
        return Cue(_shot_sound(WEAPONS[event["weapon"]], missiles=world.level.missiles), None)
    if event["kind"] == "pickup":
        taken = event["type"]
        return Cue(WEAPON if taken in WEAPONS else POWER if taken in POWERS else ITEM, None)
    if event["kind"] == "enemy_hit" and not (event["hp"] and event["damage"]):
        return None
    if event["kind"] == "door" or event["kind"] == "secret" or event["kind"] == "switch":
        x, y = event["at"]
        return Cue(PLAIN[event["kind"]], centre_of((x, y)))
    if event["kind"] == "explode" and "at" in event:
        return Cue(PLAIN["explode"], (event["at"][0], event["at"][1]))
    kind, subject = event["kind"], subject_of(event)
    enemy = None if subject is None or kind.startswith("player") else world.enemies[subject]
    if enemy and kind in VOICED:
        return Cue(enemy.type.sounds[VOICED[kind]].upper(), enemy.at)
    return Cue(PLAIN[kind], enemy.at if enemy else None) if kind in PLAIN else None


def _shot_sound(weapon: Weapon, *, missiles: bool) -> str:
    """Return the sound of firing a weapon, on a level that has missiles or on one that has none."""
    if missiles and weapon.missile and weapon.missile.sound:
        return weapon.missile.sound
    return weapon.sound


def sounds_in_use() -> set[str]:
    voices = {sound for kind in CATALOG.values() for sound in kind.sounds}
    shots = {weapon.sound for weapon in WEAPONS.values()}
    launches = {_shot_sound(weapon, missiles=True) for weapon in WEAPONS.values()}
    return {*shots, *launches, *PLAIN.values(), ITEM, WEAPON, POWER, *voices}
