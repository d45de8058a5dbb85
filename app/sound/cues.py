"""Says which sound each event makes, and where. Sounds are named as lumps, without the DS."""

from msgspec import Struct

from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS, Weapon
from core.enemy import Enemy
from core.events import Event, subject_of
from core.geometry import Point, centre_of
from core.player import Player
from core.render.scene.dangers import Urgency
from core.world import World

# Each of these kinds of event always makes the same sound.
EVENT_SOUNDS = {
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
    "land": "PUNCH",
    "shield": "BOSCUB",
    "rest": "VILACT",
    "teleport": "TELEPT",
    "open": "STNMOV",
    "close": "PSTOP",
    "floor_start": "PSTART",
    "floor_stop": "PSTOP",
    "perk": "ITMBK",
}
# These are the places in an enemy type's `sounds`.
WAKE, ATTACK, DEATH = range(3)
# Each of these kinds of event is heard in the enemy's own voice.
ENEMY_VOICES = {
    "wake": WAKE,
    "shout": WAKE,
    "strike": ATTACK,
    "bolt": ATTACK,
    "lunge": ATTACK,
    "aim": ATTACK,
    "swing": ATTACK,
    "fuse": ATTACK,
    "emerge": ATTACK,
    "enemy_died": DEATH,
}
WARNING_SOUNDS = {Urgency.NEAR: "BGACT", Urgency.ATTACK: "POPAIN", Urgency.BOLT: "FLAME"}
DRY_SWAP_SOUND = "METAL"  # An empty weapon is thrown aside.
CLOSING_SOUND = "DBCLS"
CLOSING_TICKS = 12  # A weapon snaps shut this long before its reload is over.
BURST_SOUND = "SLOP"
HEAVY_BLOW_PITCH = 0.8
ITEM_SOUND = "ITEMUP"
WEAPON_SOUND = "WPNUP"
POWER_SOUND = "GETPOW"
POWERS = ("berserk", "invuln", "cloak", "soulsphere")


class Cue(Struct, frozen=True):
    """A sound to play, and where it comes from. One with no place is the player's own."""

    sound: str
    at: Point | None
    pitch: float = 1.0  # It is played this many times as fast.


def pitch_of(enemy: Enemy) -> float:
    """Return the pitch of a sound that all types share, which is lower for a larger body."""
    # It is rounded, so that few versions of a sound have to be kept.
    return round(max(0.7, min(1.3, (enemy.type.height * enemy.scale) ** -0.4)), 1)


def cue_for(world: World, event: Event) -> Cue | None:
    """Return the sound that an event makes, or None if it is silent."""
    if event["kind"] == "shot":
        weapon = WEAPONS[event["weapon"]]
        return Cue(_shot_sound(weapon, missiles=world.level.missiles), None, weapon.pitch)
    if event["kind"] == "reload":
        return Cue(WEAPONS[event["weapon"]].reload_sound, None)
    if event["kind"] == "pickup":
        return Cue(_pickup_sound(event["type"]), None)
    # A blow that kills has the cry of death instead, and one that does no harm is silent.
    if event["kind"] == "enemy_hit" and not (event["hp"] and event["damage"]):
        return None
    if event["kind"] == "door" or event["kind"] == "secret" or event["kind"] == "switch":
        x, y = event["at"]
        return Cue(EVENT_SOUNDS[event["kind"]], centre_of((x, y)))
    if event["kind"] == "floor_start" or event["kind"] == "floor_stop":
        x, y = event["at"]
        return Cue(EVENT_SOUNDS[event["kind"]], centre_of((x, y)))
    if event["kind"] == "explode" and "at" in event:
        return Cue(EVENT_SOUNDS["explode"], (event["at"][0], event["at"][1]))
    kind = event["kind"]
    enemy = _source_of(world, event)
    if enemy and kind == "enemy_hit" and enemy.makeup.inert:  # A thing rings, and does not cry.
        return Cue(enemy.type.sounds[ATTACK].upper(), enemy.at)
    if enemy and kind == "enemy_hit":
        weight = HEAVY_BLOW_PITCH if enemy.was_hit_hard else 1.0
        return Cue(EVENT_SOUNDS[kind], enemy.at, pitch_of(enemy) * weight)
    if enemy and kind == "enemy_died" and enemy.has_burst:
        return Cue(BURST_SOUND, enemy.at)
    if enemy and kind in ENEMY_VOICES:
        voice = enemy.type.sounds[ENEMY_VOICES[kind]]
        return Cue(voice.upper(), enemy.at)
    if kind in EVENT_SOUNDS:
        return Cue(EVENT_SOUNDS[kind], enemy.at if enemy else None)
    return None


def handling_cue(player: Player) -> Cue | None:
    """Return the sound of drawing a weapon or of closing it, for which the trace has no event."""
    if player.ticks_since_swap == 0:
        return Cue(DRY_SWAP_SOUND if player.ran_dry else player.weapon.draw_sound, None)
    reload = player.timers.get("reload")
    if reload and reload.left == CLOSING_TICKS:
        return Cue(CLOSING_SOUND, None)
    return None


def _source_of(world: World, event: Event) -> Enemy | None:
    """Return the enemy that an event is heard from. The player's cries are their own."""
    subject = subject_of(event)
    if subject is None or event["kind"].startswith("player"):
        return None
    return world.enemies[subject]


def _pickup_sound(pickup: str) -> str:
    if pickup in WEAPONS:
        return WEAPON_SOUND
    if pickup in POWERS:
        return POWER_SOUND
    return ITEM_SOUND


def _shot_sound(weapon: Weapon, *, missiles: bool) -> str:
    """Return the sound of firing a weapon, on a level that has missiles or on one that has none."""
    if missiles and weapon.missile and weapon.missile.sound:
        return weapon.missile.sound
    return weapon.sound


def sounds_in_use() -> set[str]:
    """Return every sound that the built-in events, weapons and types can make."""
    sounds = {*EVENT_SOUNDS.values(), ITEM_SOUND, WEAPON_SOUND, POWER_SOUND}
    sounds.update(WARNING_SOUNDS.values(), [BURST_SOUND, DRY_SWAP_SOUND, CLOSING_SOUND])
    for kind in CATALOG.values():
        sounds.update(kind.sounds)
    for weapon in WEAPONS.values():
        sounds.update([weapon.reload_sound, weapon.draw_sound])
        sounds.add(_shot_sound(weapon, missiles=False))
        sounds.add(_shot_sound(weapon, missiles=True))
    return sounds
