"""Says which sprite frames, or which glyph, stand for each thing in the game."""

from dataclasses import dataclass, replace
from typing import Literal

from core.catalog.themes import PAD, PROPS, THEMES, WATER, Prop
from core.catalog.weapons import WEAPONS
from core.render.scene.coverings import COVERINGS
from core.render.scene.fittings import fitting_walls

Pose = Literal["stand", "walk", "windup", "strike", "pain", "death", "burst"]


@dataclass(frozen=True)
class Animations:
    walk: str
    windup: str
    strike: str
    pain: str
    death: str
    bolt: str = "BAL1"
    leaves_corpse: bool = True
    burst: str = ""  # These frames replace those of its death, after a great overkill.

    def frames(self, pose: Pose) -> str:
        frames: str = self.walk[0] if pose == "stand" else getattr(self, pose)
        return frames


# These are the frames of the myths, which `tools.myths` draws.
MODELLED = Animations("ABCD", "EF", "G", "H", "IJKLM")
MONSTERS = {
    **dict.fromkeys(("STLK", "CRAB", "MDSA", "HRPY", "GIAN", "MINO", "SLEP", "SNAK"), MODELLED),
    "BOMB": replace(MODELLED, leaves_corpse=False),
    "TROO": Animations("ABCD", "EF", "G", "H", "IJKLM", burst="NOPQRSTU"),
    "SARG": Animations("ABCD", "EF", "G", "H", "IJKLMN"),
    "HEAD": Animations("A", "BCD", "D", "EF", "GHIJKL", bolt="BAL2"),
    "BOSS": Animations("ABCD", "EF", "G", "H", "IJKLMNO", bolt="BAL7"),
    "BOS2": Animations("ABCD", "EF", "G", "H", "IJKLMNO", bolt="BAL7"),
    "CYBR": Animations("ABCD", "EF", "F", "G", "HIJKLMNOP", bolt="FATB"),
    "SKEL": Animations("ABCDEF", "GH", "I", "L", "LMNOPQ"),
    "VILE": Animations("ABCDEF", "HIJKLMN", "O", "Q", "QRSTUVWXYZ"),
    "FATT": Animations("ABCDEF", "GH", "I", "J", "KLMNOPQRST"),
    "POSS": Animations("ABCD", "E", "E", "G", "HIJKL", burst="MNOPQRSTU"),
    "PLAY": Animations("ABCD", "E", "F", "G", "HIJKLMN", burst="OPQRSTUVW"),
    "BOSF": Animations("A", "A", "A", "C", "BCD", leaves_corpse=False),
    "BSPI": Animations("ABCDEF", "GH", "H", "I", "JKLMNOP", bolt="APLS"),
    "SKUL": Animations("AB", "CD", "D", "E", "FGHIJK", leaves_corpse=False),
    "PAIN": Animations("ABC", "DEF", "F", "G", "HIJKLM", leaves_corpse=False),
    "CPOS": Animations("ABCD", "E", "E", "G", "HIJKLMN", bolt="FATB", burst="OPQRST"),
    "SPID": Animations("ABCDEF", "GH", "H", "I", "JKLMNOPQRS", bolt="PLSS"),
}


def animations_of(sprite: str) -> Animations:
    return MONSTERS.get(sprite, MONSTERS["TROO"])


PICKUPS = {
    "heart": Prop("MEDI", "A", 0.32, 203, "♥"),
    "armor": Prop("ARM1", "A", 0.4, 77, "◘"),
    "shard": Prop("BON2", "A", 0.3, 117, "◊"),
    "ammo": Prop("BROK", "A", 0.24, 214, "≡"),
    **{weapon.box_pickup: weapon.rounds.look for weapon in WEAPONS.values() if weapon.rounds},
    "backpack": Prop("BPAK", "A", 0.42, 179, "▄"),
    "berserk": Prop("PSTR", "A", 0.32, 196, "‼"),
    "invuln": Prop("PINV", "A", 0.45, 120, "☼"),
    "cloak": Prop("PINS", "A", 0.45, 147, "◌"),
    "soulsphere": Prop("SOUL", "A", 0.45, 221, "♥"),
    "blue_key": Prop("BKEY", "A", 0.45, 69, "B"),
    "red_key": Prop("RKEY", "A", 0.45, 196, "R"),
    "yellow_key": Prop("YKEY", "A", 0.45, 226, "Y"),
    # The glyph renderer shows a weapon on the floor as the number of its key.
    **{
        weapon.name: Prop(weapon.pickup_sprite, "A", weapon.pickup_height, 250, str(key))
        for key, weapon in enumerate(WEAPONS.values(), 1)
    },
}

# An effect plays its frames once, in this many ticks.
EFFECTS = {
    "puff": (Prop("PUFF", "ABCD", 0.11, 250, "*"), 18),
    "blast": (Prop("MISL", "BCD", 1.3, 208, "*"), 21),
    "plasma": (Prop("BFE1", "ABCDE", 1.0, 75, "*"), 25),
    "flame": (Prop("BAL1", "CDE", 0.4, 214, "^"), 12),
    "arrival": (Prop("TFOG", "ABCDEFGH", 0.9, 119, ":"), 28),
    "chips": (Prop("APBX", "ABCDE", 0.3, 120, "*"), 14),
    "dust": (Prop("PUFF", "ABCD", 0.5, 250, "░"), 28),
}
MISSILES = {name: weapon.missile.look for name, weapon in WEAPONS.items() if weapon.missile}
# The digit is how badly hurt it is.
_FACES = ("STFST{}0", "STFST{}1", "STFST{}2", "STFTL{}0", "STFTR{}0", "STFOUCH{}", "STFKILL{}")
FACES = ("STFGOD0", "STFDEAD0", *(face.format(hurt) for face in _FACES for hurt in range(5)))
BLOOD = Prop("BLUD", "BCA", 0.1, 196, "*")
REMAINS = Prop("POL5", "A", 0.12, 124, "%")  # A burst leaves this of a body with no frames for one.
DUST = Prop("PUFF", "BCD", 0.22, 223, "░")
GRAVE_FIRE = Prop("FIRE", "ABCB", 1.0, 83, "^", light=1.0)
SOUL = Prop("IFOG", "ABCDE", 0.6, 195, "o")
SHIELD = Prop("BFE2", "B", 1.0, 39, "·")
BOLTS = {
    "BAL1": Prop("BAL1", "AB", 0.28, 220, "●"),
    "BAL2": Prop("BAL2", "AB", 0.28, 99, "●"),
    "BAL7": Prop("BAL7", "AB", 0.28, 83, "●"),
    "APLS": Prop("APLS", "AB", 0.3, 120, "●"),
    "FATB": Prop("FATB", "AB", 0.32, 208, "●"),
    "PLSS": Prop("PLSS", "AB", 0.3, 117, "●"),
}
GUNS = {name: weapon.gun for name, weapon in WEAPONS.items()}
FALL = "SFALL1"  # This wall gives its streaks to every liquid that falls.


def sprites_in_use() -> set[str]:
    """Return the names of the sprites that the build must copy."""
    things = (*PICKUPS.values(), *PROPS.values(), *BOLTS.values(), *MISSILES.values(), DUST)
    return {
        *MONSTERS,
        *(thing.sprite for thing in (GRAVE_FIRE, SOUL, SHIELD)),
        BLOOD.sprite,
        REMAINS.sprite,
        *(thing.sprite for thing in things),
        *(thing.sprite for thing, _ in EFFECTS.values()),
        *(name for gun in GUNS.values() for name in (gun.sprite, gun.flash_sprite) if name),
    }


def walls_in_use() -> set[str]:
    themed = (name for theme in THEMES.values() for name in theme.walls.split())
    sides = (band.wall for covering in COVERINGS.values() for band in covering.side)
    return {*themed, *sides, *fitting_walls(), FALL}


def flats_in_use() -> set[str]:
    liquids = (WATER, *(theme.liquid for theme in THEMES.values()))
    plain = {name for theme in THEMES.values() for name in (theme.floor, theme.ceiling) if name}
    coverings = (covering.flat for covering in COVERINGS.values())
    return {PAD, *plain, *coverings, *(name for liquid in liquids for name in liquid.flats)}


def pictures_in_use() -> set[str]:
    return {*(theme.backdrop for theme in THEMES.values()), *FACES}
