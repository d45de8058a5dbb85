"""The curses. Each changes the monsters' minds for one depth.

Stored runs name a curse by its id, so an id is never changed or removed.
"""

from dataclasses import dataclass

from core.catalog.descent.minds import MindChange
from core.catalog.enemy_type import When


@dataclass(frozen=True, kw_only=True)
class Curse:
    id: str
    name: str
    gist: str  # This says what it does in a few words, for a row of a list.
    text: str
    sign: str  # This is written over a monster while the curse is at work in it.
    is_harsh: bool = False  # The way that it lies on has a greater reward.
    minds: MindChange


# fmt: off
_ROWS = (
    Curse(
        id="keen_ears", name="Keen ears", sign="heard you",
        gist="they hear your shots from afar",
        text="They hear your shots from three times as far.",
        minds=MindChange(factors={"hearing": 3}),
    ),
    Curse(
        id="pack_hunters", name="Pack hunters", sign="flanks",
        gist="they come at you from the sides",
        text="Those that fight up close spread out, and come at you from the sides.",
        minds=MindChange(of="fighters", moving_tasks=("flank",),
                         when={"flank": When(farther_than=2.0)}, factors={"speed": 1.2}),
    ),
    Curse(
        id="messengers", name="Messengers", sign="fetches help",
        gist="the wounded fetch help",
        text="The wounded flee, find friends, and bring them back.",
        minds=MindChange(first_tasks=("fetch_help",), factors={"speed": 1.2}),
    ),
    Curse(
        id="skirmishers", name="Skirmishers", sign="circles",
        gist="they circle you between shots",
        text="Those that shoot circle you between shots.",
        minds=MindChange(of="shooters", moving_tasks=("strafe",), factors={"speed": 1.3}),
    ),
    Curse(
        id="skulkers", name="Skulkers", sign="hides",
        gist="they hide between shots",
        text="Those that shoot duck out of sight between shots.",
        minds=MindChange(of="shooters", moving_tasks=("take_cover",), factors={"speed": 1.3}),
    ),
    Curse(
        id="criers", name="Criers", sign="shouts", is_harsh=True,
        gist="they shout for their friends",
        text="Each one that sees you shouts, and its friends come looking.",
        minds=MindChange(first_tasks=("alert",), factors={"shout": 2}),
    ),
    Curse(
        id="hawk_eyes", name="Hawk eyes", sign="far sight", is_harsh=True,
        gist="they open fire from further off",
        text="Those that shoot see you, and open fire, from half as far again.",
        minds=MindChange(of="shooters", factors={"sight": 1.5, "range": 1.5}),
    ),
    Curse(
        id="frenzy", name="Frenzy", sign="frenzied", is_harsh=True,
        gist="no pain, and twice the attacks",
        text="They ignore pain, and wait half as long between attacks.",
        minds=MindChange(factors={"cooldown": 0.5}, figures={"pain_chance": 0.0}),
    ),
    Curse(
        id="gravecallers", name="Gravecallers", sign="raises", is_harsh=True,
        gist="they raise the dead",
        text="Those that shoot walk to the dead, and raise them.",
        minds=MindChange(of="shooters", moving_tasks=("raise",)),
    ),
    Curse(
        id="guardians", name="Guardians", sign="shields", is_harsh=True,
        gist="they shield each other",
        text="Those that shoot shield a friend between shots, until you hit them.",
        minds=MindChange(of="shooters", moving_tasks=("shield",)),
    ),
    Curse(
        id="spite", name="Spite", sign="guides its bolt", is_harsh=True,
        gist="their bolts follow you",
        text="They steer their bolts after you.",
        minds=MindChange(of="shooters", figures={"bolt_homing": 45.0}),
    ),
)
# fmt: on

CURSES = {curse.id: curse for curse in _ROWS}
