"""Which sound each event makes, and where."""

from dataclasses import dataclass

from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.geometry import Point, centre_of
from core.world import Event, World

SHOTS = {
    "pistol": "PISTOL",
    "shotgun": "SHOTGN",
    "chaingun": "PISTOL",
    "chainsaw": "SAWHIT",
    "bfg": "RXPLOD",
    "incinerator": "FLAMST",
    "rocket": "BAREXP",
}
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
}
WAKE, ATTACK, DEATH = range(3)  # places in a catalog row's `sounds`
VOICED = {"wake": WAKE, "enemy_died": DEATH} | dict.fromkeys(
    ("strike", "bolt", "lunge", "swing", "fuse", "emerge"), ATTACK
)
ITEM, WEAPON, POWER = "ITEMUP", "WPNUP", "GETPOW"
POWERS = ("berserk", "invuln", "cloak", "soulsphere")


@dataclass(frozen=True)
class Cue:
    sound: str
    at: Point | None  # None is the player's own


def cue_for(world: World, event: Event) -> Cue | None:
    kind = event["kind"]
    if kind == "shot":
        return Cue(SHOTS[event["weapon"]], None)
    if kind == "pickup":
        return Cue(
            WEAPON if event["type"] in WEAPONS else POWER if event["type"] in POWERS else ITEM, None
        )
    enemy = world.enemies[event["enemy"]] if "enemy" in event else None
    if enemy and kind in VOICED:
        return Cue(enemy.type.sounds[VOICED[kind]].upper(), enemy.at)
    if kind not in PLAIN or (
        kind == "enemy_hit" and not (enemy and enemy.alive and event["damage"])
    ):
        return None
    if enemy and not kind.startswith("player"):
        return Cue(PLAIN[kind], enemy.at)
    return Cue(PLAIN[kind], centre_of(event["at"]) if "at" in event else None)


def sounds_in_use() -> set[str]:
    voices = {sound for kind in CATALOG.values() for sound in kind.sounds}
    return {*SHOTS.values(), *PLAIN.values(), ITEM, WEAPON, POWER, *voices}
