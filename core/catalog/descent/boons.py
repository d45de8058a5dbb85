"""The boons. A boon lasts for the rest of the run, and any of them can be held together.

Stored runs name a boon by its id, so an id is never changed or removed.
"""

from dataclasses import dataclass, field
from typing import Literal

from core.catalog.arsenal import WeaponChanges
from core.catalog.descent import perks
from core.catalog.descent.minds import MindChange
from core.catalog.descent.perks import Perks

Family = Literal["weapon", "blow", "kill", "guard"]


@dataclass(frozen=True, kw_only=True)
class Boon:
    id: str
    family: Family  # The three that are offered together come from different families.
    gist: str  # This says what it does in a few words, for a row of a list.
    text: str
    perks: Perks = field(default_factory=Perks)
    # The player is given each of these weapons, and its figures are replaced.
    weapons: dict[str, WeaponChanges] = field(default_factory=dict)
    factors: dict[str, float] = field(default_factory=dict)  # These scale every weapon's figures.
    minds: MindChange | None = None
    from_depth: int = 1  # It is offered after this depth, or any deeper one.

    @property
    def name(self) -> str:
        return self.id.capitalize()


# fmt: off
_ROWS = (
    Boon(
        id="skewer", family="weapon",
        gist="a shotgun that pierces every monster in line",
        text="A shotgun with half as many pellets again, which pierce every monster in line.",
        weapons={"shotgun": WeaponChanges(pierces=True, pellets=14)},
    ),
    Boon(
        id="magnum", family="weapon",
        gist="triple pistol damage, and it throws back",
        text="Your pistol does three times the damage, and throws monsters back.",
        weapons={"pistol": WeaponChanges(damage=3, knockback=0.8)},
    ),
    Boon(
        id="cracker", family="weapon",
        gist="your pistol's bullets burst",
        text="Your pistol's bullets burst, and hurt the monsters round where they land.",
        weapons={"pistol": WeaponChanges(splash_damage=2, splash_radius=1.8)},
    ),
    Boon(
        id="butcher", family="weapon",
        gist="a chainsaw that reaches far and bites deep",
        text="A chainsaw that reaches 4 cells, and bites three times as deep.",
        weapons={"chainsaw": WeaponChanges(damage=3, reach=4.0)},
    ),
    Boon(
        id="dragon", family="weapon", from_depth=2,
        gist="an incinerator that reaches far",
        text="An incinerator that reaches 8 cells. The dead drop its fuel.",
        weapons={"incinerator": WeaponChanges(reach=8.0, spread=3.0, loot=3, reserve_start=60)},
    ),
    Boon(
        id="cluster", family="weapon", from_depth=3,
        gist="a launcher that fires three rockets at once",
        text="A launcher whose three rockets at once cannot hurt you. The dead drop them.",
        weapons={"rocket": WeaponChanges(pellets=3, spread=9.0, loot=2, hurts_user=False)},
    ),
    Boon(
        id="fury", family="weapon",
        gist="every weapon fires twice as fast",
        text="Every weapon fires twice as fast.",
        factors={"cooldown": 0.5},
    ),
    Boon(
        id="drums", family="weapon",
        gist="double magazines, and quicker reloads",
        text="Magazines and boxes hold twice as much, and you reload in half the time.",
        factors={"magazine": 2, "box": 2, "reload": 0.5},
    ),

    Boon(
        id="brawler", family="blow",
        gist="double damage up close",
        text=f"Double damage to monsters within {perks.CLOSE_RANGE:g} cells of you.",
        perks=Perks(close_bonus=1),
    ),
    Boon(
        id="deadeye", family="blow",
        gist="triple damage from afar",
        text=f"Triple damage to monsters over {perks.FAR_RANGE:g} cells away.",
        perks=Perks(far_bonus=2),
    ),
    Boon(
        id="ambush", family="blow",
        gist="triple damage to a monster off its guard",
        text="Triple damage to a monster that is unhurt, flinching, or not after you.",
        perks=Perks(off_guard_bonus=2),
    ),
    Boon(
        id="defiance", family="blow",
        gist="triple damage when you are near death",
        text=f"Triple damage while you have {perks.DESPERATE_HP} HP or less.",
        perks=Perks(desperate_bonus=2),
    ),
    Boon(
        id="reaper", family="blow",
        gist="kills a monster at half health",
        text="A hit that leaves a monster at half health or less kills it. Bosses are spared.",
        perks=Perks(finish_share=0.5),
    ),
    Boon(
        id="arc", family="blow",
        gist="shots jump on to the next monster",
        text="Each shot that hits jumps on to the next monster, for 1 damage.",
        perks=Perks(arc_damage=1),
    ),
    Boon(
        id="ember", family="blow",
        gist="whatever you wound burns",
        text="Whatever you wound burns for 3 seconds, unless it is proof against fire.",
        perks=Perks(burn_seconds=3.0),
    ),
    Boon(
        id="stun", family="blow",
        gist="a first wound makes a monster flinch",
        text="A monster's first wound makes it flinch for 2 seconds.",
        perks=Perks(stun_seconds=2.0),
    ),
    Boon(
        id="turncoat", family="blow",
        gist="turns a monster on its friends",
        text=f"Every {perks.TURN_REST_SECONDS:g} seconds, a shot turns a monster on its friends "
             "for a while.",
        perks=Perks(turn_seconds=8.0),
    ),

    Boon(
        id="leech", family="kill",
        gist="kills give you HP back",
        text="Every sixth kill gives you back 1 HP.",
        perks=Perks(kills_to_heal=6),
    ),
    Boon(
        id="bloat", family="kill",
        gist="the dead burst",
        text="The dead burst, for 2 damage to the monsters round them.",
        perks=Perks(burst_damage=2),
    ),
    Boon(
        id="plunder", family="kill",
        gist="the dead drop more",
        text="The dead drop hearts, armour and ammunition over twice as often.",
        perks=Perks(loot_chance=0.15),
    ),
    Boon(
        id="refund", family="kill",
        gist="each kill loads half a magazine",
        text="Each kill loads half a magazine, for nothing.",
        perks=Perks(refund_share=0.5),
    ),
    Boon(
        id="rampage", family="kill",
        gist="quick kills send you berserk",
        text=f"{perks.STREAK_KILLS} kills in {perks.STREAK_SECONDS:g} seconds send you berserk: "
             "double damage for 8.",
        perks=Perks(streak_seconds=8.0),
    ),
    Boon(
        id="terror", family="kill",
        gist="each kill makes the others flinch",
        text="Each kill makes the monsters round it flinch for a second.",
        perks=Perks(terror_seconds=1.0),
    ),
    Boon(
        id="vanish", family="kill",
        gist="each kill cloaks you for a moment",
        text="Each kill cloaks you for half a second, and the monsters lose you.",
        perks=Perks(vanish_seconds=0.5),
    ),

    Boon(
        id="ward", family="guard",
        gist="your armour grows back",
        text="Go 20 seconds without armour, and you grow a point of it.",
        perks=Perks(ward_seconds=20.0),
    ),
    Boon(
        id="thorns", family="guard",
        gist="a monster that hits you is hurt",
        text="A monster that hits you takes 8 damage, however far off it is.",
        perks=Perks(thorn_damage=8),
    ),
    Boon(
        id="reprieve", family="guard",
        gist="you survive one fatal hit on each depth",
        text="Once on each depth, a fatal hit makes you invulnerable for 4 seconds instead.",
        perks=Perks(reprieve_seconds=4.0),
    ),
    Boon(
        id="callus", family="guard",
        gist="heavy hits hurt you less",
        text="A hit of 2 damage or more does 1 less to you.",
        perks=Perks(damage_turned=1),
    ),
    Boon(
        id="parry", family="guard",
        gist="your shots destroy bolts",
        text=f"Your shots destroy the bolts that they pass, and do {perks.RIPOSTE} damage to the "
             "throwers.",
        perks=Perks(parry_width=1.5),
    ),
    Boon(
        id="hush", family="guard",
        gist="monsters are deaf, dim and slow to strike",
        text="Monsters hear nothing, see half as far, and take twice as long to wind up.",
        minds=MindChange(factors={"hearing": 0, "sight": 0.5, "windup": 2}),
    ),
    Boon(
        id="fleet", family="guard",
        gist="you run faster, and dodge as you go",
        text="You move a quarter faster and never tire. On the move, half of all hits miss you.",
        perks=Perks(speed_bonus=0.25, tireless=True, dodge_chance=0.5),
    ),
    Boon(
        id="halo", family="guard",
        gist="monsters near you are scorched",
        text=f"Monsters within {perks.HALO_REACH:g} cells of you are scorched, again and again.",
        perks=Perks(halo_damage=2),
    ),
    Boon(
        id="sapper", family="guard",
        gist="you set down kegs, and no blast hurts you",
        text="The use key sets down a keg, which bursts when a monster is near. No blast "
             "hurts you.",
        perks=Perks(keg_seconds=5.0, blastproof=True),
    ),
)
# fmt: on

BOONS = {boon.id: boon for boon in _ROWS}

# In each of these pairs, one boon sets off the other or makes more of it. The cards say so.
_PAIRS = (
    ("magnum", "cracker"), ("skewer", "deadeye"), ("butcher", "brawler"), ("butcher", "fleet"),
    ("cluster", "drums"), ("fury", "drums"), ("fury", "arc"), ("fury", "parry"),
    ("ambush", "stun"), ("ambush", "terror"), ("ambush", "vanish"), ("ambush", "hush"),
    ("defiance", "reprieve"), ("defiance", "ward"), ("reaper", "arc"), ("reaper", "bloat"),
    ("ember", "bloat"), ("ember", "arc"), ("stun", "arc"), ("stun", "halo"), ("halo", "brawler"),
    ("rampage", "bloat"), ("thorns", "ward"), ("dragon", "refund"), ("dragon", "plunder"),
    ("cluster", "plunder"),
)  # fmt: skip


def partners_of(boon: Boon) -> list[Boon]:
    """Return the boons that are worth more together with this one."""
    names = {name for pair in _PAIRS if boon.id in pair for name in pair}
    return [other for other in _ROWS if other.id in names and other is not boon]
