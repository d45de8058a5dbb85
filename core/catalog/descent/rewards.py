"""The rewards, which the player is given on taking a way down.

Stored runs name a reward by its id, so an id is never changed or removed.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Reward:
    id: str
    name: str
    text: str
    is_great: bool = False  # It is offered only with a harsh curse.
    hp: int = 0
    armor: int = 0
    boxes: int = 0  # The player gets this many boxes of rounds for each weapon that they have.
    backpack: bool = False
    weapon: str | None = None
    boon: bool = False  # The way also names a boon, which the player is given.
    from_depth: int = 1  # It is offered after this depth, or any deeper one.


# fmt: off
_ROWS = (
    Reward(id="bandages", name="Bandages", text="4 HP back.", hp=4),
    Reward(id="plates", name="Plates", text="2 points of armour.", armor=2),
    Reward(id="rations", name="Rations", text="2 HP back, and a box for each weapon.",
           hp=2, boxes=1),
    Reward(id="cache", name="A cache", text="Three boxes for each weapon.", boxes=3),
    Reward(id="feast", name="A feast", text="All your HP back, and a point of armour.",
           is_great=True, hp=10, armor=1),
    Reward(id="mail", name="Mail", text="4 points of armour.", is_great=True, armor=4),
    Reward(id="backpack", name="A backpack", is_great=True, backpack=True, boxes=3, armor=2,
           text="Room for twice the rounds, three boxes for each weapon, and 2 armour."),
    Reward(id="bfg", name="The BFG", text="The BFG, or charges for it, and 2 armour.",
           is_great=True, weapon="bfg", armor=2, from_depth=4),
    Reward(id="gift", name="A second boon", text="The boon that the card names.",
           is_great=True, boon=True),
)
# fmt: on

REWARDS = {reward.id: reward for reward in _ROWS}
