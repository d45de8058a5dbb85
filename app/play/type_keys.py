"""Says in words what each key of an enemy type means, for tuning and for the enemy designer."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, inspect

from levels.editing.spots import bare_hint
from levels.tuning import TuningError, value_of

PERCENT = "%"  # A key with this unit is a fraction in a file, and a percentage on screen.
_SINGULARS = {"cells": "cell", "steps": "step", "bolts": "bolt"}


class Guide(Struct, frozen=True):
    """Says how one key is named, explained and stepped."""

    name: str
    about: str
    unit: str = ""
    step: float = 0  # An arrow key moves a number this far, in the file's own measure.
    unset: str = "none"  # This stands for the value while the type gives none.
    # If the value is a choice, or a list of choices, this has the words for each.
    words: Mapping[str, str] = {}

    def text_of(self, value: Any) -> str:
        """Return a value in words or figures, without its unit."""
        if value is None or value in ((), []):
            return self.unset
        if isinstance(value, tuple | list):
            return ", ".join(map(self.text_of, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return self.words.get(value, value)
        if not isinstance(value, int | float):
            return str(value)  # A draft may hold anything.
        return f"{value * 100 if self.unit == PERCENT else value:.10g}"

    def unit_of(self, value: Any) -> str:
        """Return the unit as it is written after this value."""
        if value is None:
            return ""
        return _SINGULARS.get(self.unit, self.unit) if value == 1 else self.unit

    def amount(self, value: Any) -> str:
        """Return a value with its unit, such as "1.4 cells"."""
        return f"{self.text_of(value)} {self.unit_of(value)}".rstrip()

    def bounds(self, hint: inspect.Type) -> str:
        """Return the range of a number in words, or nothing if the key is no number."""
        match bare_hint(hint):
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                return f"{self.text_of(low)} to {self.amount(high)}"
        return ""

    def number_from(self, typed: str, hint: inspect.Type) -> float:
        """Return the file's number for one typed in this key's unit, or raise `TuningError`."""
        limits: Any = bare_hint(hint)
        is_whole = isinstance(limits, inspect.IntType)
        wanted = "a whole number" if is_whole else "a number"
        refusal = TuningError(f"type {wanted} from {self.bounds(hint)}")
        try:
            number: float = value_of(typed.strip().removesuffix(self.unit))
        except TuningError as error:
            raise refusal from error
        if type(number) not in (int, float):
            raise refusal
        scale = 100 if self.unit == PERCENT else 1
        if not limits.ge * scale <= number <= limits.le * scale or (is_whole and number % 1):
            raise refusal
        if self.unit == PERCENT:
            return round(number / scale, 10)
        return int(number) if is_whole else number


_TRAITS = {
    "contact": "hurts by touch",
    "split": "splits in two",
    "recovery": "stops when hurt",
    "fuse": "blows up",
    "flies": "flies",
    "trample": "tramples",
    "inert": "is a thing to break",
}
_DAMAGE_TYPES = {"ballistic": "bullets", "melee": "blows", "plasma": "plasma", "fire": "fire"}

_BODY = {
    "hp": Guide("Health", "The damage that kills it, on normal difficulty.", "HP", 1),
    "pain_chance": Guide(
        "Flinch chance", "How often a hit staggers it, and stops its attack.", PERCENT, 0.05
    ),
    "resists": Guide("Resists", "These kinds of damage do it no harm.", words=_DAMAGE_TYPES),
    "traits": Guide("Traits", "What its body does, whichever task is running.", words=_TRAITS),
    "radius": Guide("Radius", "Half its width. A wide body jams narrow gaps.", "cells", 0.05),
    "height": Guide("Height", "How tall it stands.", "cells", 0.05),
    "lift": Guide("Hover", "How far it floats above the floor.", "cells", 0.05),
}
_MOVEMENT = {
    "speed": Guide(
        "Speed",
        "How fast it walks. Each level sets a pace, which some types follow.",
        "cells/s",
        0.1,
    ),
    "speed_unit": Guide(
        "Speed counts in",
        "Whether its speed is its own, or a multiple of the pace that the level sets.",
        words={"chase": "level pace", "cells": "cells/s"},
    ),
    "routes": Guide(
        "Plans routes", "It finds a way round walls. Without that it only steers, and gets stuck."
    ),
    "pathfinder": Guide(
        "Pathfinder", "The search that plans its routes. A mod can add one.", unset="built-in"
    ),
    "drop": Guide("Greatest drop", "It walks off no ledge that is higher.", "cells", 0.2),
}
_SENSES = {
    "sight": Guide("Sight", "How far it sees, if nothing is between.", "cells", 1),
    "view": Guide("Field of view", "How wide it sees. At 360 it sees behind it.", "degrees", 15),
    "hearing": Guide("Hearing", "How far off it hears a shot, round walls.", "steps", 1),
    "shout": Guide("Shout", "How far its shout for help carries, round walls.", "steps", 1),
}
_ATTACK = {
    "attack": Guide(
        "Attacks by",
        "Whether its plain attack hits what is in reach, or throws a bolt.",
        words={"melee": "striking", "ranged": "throwing"},
    ),
    "damage": Guide("Damage", "What each blow, touch or bolt takes from you.", "HP", 1),
    "range": Guide("Reach", "It begins an attack from this near.", "cells", 0.5),
    "windup": Guide("Wind-up", "The warning that it gives before an attack lands.", "s", 0.1),
    "cooldown": Guide("Cooldown", "Its rest between one attack and the next.", "s", 0.1),
    "aggression": Guide("Fiercer deeper", "Deeper levels shorten its cooldown."),
    "contact_cooldown": Guide(
        "Touch cooldown", "If it hurts by touch, its rest between touches.", "s", 0.1
    ),
    "summons": Guide("Summons", "The type that its Summon task brings in.", unset="nothing"),
    "summon_cap": Guide("Most summoned", "How many of those may be alive at once.", step=1),
}
_BOLTS = {
    "bolt_speed": Guide("Bolt speed", "How fast its bolts fly.", "cells/s", 0.5, "usual"),
    "volley": Guide("Volley", "How many bolts it throws at once, in a fan.", "bolts", 1, "usual"),
    "spread": Guide("Spread", "The angle between a fan's bolts.", "degrees", 5, "usual"),
    "bolt_homing": Guide("Homing", "How fast its bolts turn after you.", "degrees/s", 15),
    "bolt_blast": Guide("Blast", "The radius in which a bolt bursts.", "cells", 0.5),
    "bolt_life": Guide("Bolt life", "How long a bolt flies before it fades.", "s", 0.5),
    "bolts_die": Guide("Bolts die too", "Its bolts vanish when it is killed."),
}
_IDENTITY = {
    "base": Guide("Starts from", "It takes whatever is not given here from this type."),
    "name": Guide("Name", "What the game calls it."),
    "family": Guide("Family", "This gives the defaults for its speed's unit and its bolts."),
}
_MIND = {
    "tasks": Guide("Tasks", "What it can do. On every tick it runs the highest that it can."),
    "when": Guide("Conditions", "A task runs only while all of its conditions hold."),
}
_LOOKS = {
    "sprite": Guide("Sprite", "The pictures that it is drawn with."),
    "tint": Guide("Tint", "An xterm colour that recolours its sprite."),
    "opacity": Guide("Opacity", "How solid it looks.", PERCENT),
    "themed_bolts": Guide("Themed bolts", "The level's theme gives its bolts their look."),
    "head": Guide("Head colour", "The xterm colour of its head, when it is drawn in glyphs."),
    "body": Guide("Body colour", "The xterm colour of its body, when it is drawn in glyphs."),
    "legs": Guide("Leg colour", "The xterm colour of its legs, when it is drawn in glyphs."),
    "glyphs": Guide("Body glyphs", "The characters that fill its body."),
    "faces": Guide("Faces", "Three characters: two that alternate, and one for attacking."),
    "sounds": Guide("Sounds", "Three sounds of a WAD, for waking, attacking and dying."),
    "debut": Guide("First depth", "The depth at which the catalog says that it first appears."),
    "advice": Guide("Advice", "What the catalog tells a player about fighting it."),
}

# Tuning lists these groups, after the tasks. The designer lists all of `GROUPS`.
TUNED_GROUPS = {
    "Body": _BODY,
    "Movement": _MOVEMENT,
    "Senses": _SENSES,
    "Attack": _ATTACK,
    "Bolts": _BOLTS,
}
GROUPS = {"Type": _IDENTITY, "Mind": _MIND, **TUNED_GROUPS, "Looks": _LOOKS}
GUIDES = {key: guide for group in GROUPS.values() for key, guide in group.items()}
PACE_UNIT = "× level pace"  # This is the unit of speed where `speed_unit` is "chase".
PRIORITY_STEP = 5

CONDITIONS = {
    "hp_below": Guide("health below", "It has less than this share of its HP.", PERCENT, 0.05),
    "hp_above": Guide("health above", "It has more than this share of its HP.", PERCENT, 0.05),
    "closer_than": Guide("closer than", "Its target is nearer than this.", "cells", 0.5),
    "farther_than": Guide("farther than", "Its target is farther than this.", "cells", 0.5),
    "sees": Guide("it sees", "It has its target in sight, or has not."),
    "allies_below": Guide("allies fewer than", "It sees fewer allies than this.", step=1),
    "allies_above": Guide("allies more than", "It sees more allies than this.", step=1),
}
# A condition has this value when it is added.
NEW_CONDITIONS = {
    "hp_below": 0.5,
    "hp_above": 0.5,
    "closer_than": 5,
    "farther_than": 5,
    "sees": True,
    "allies_below": 1,
    "allies_above": 0,
}
