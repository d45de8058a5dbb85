"""The four of the legion that are met early, and the soul stone.

Each of the four has one attack, with a long warning, that a single step aside escapes.
"""

from functools import partial

from core.catalog.enemy_type import EnemyType, When

_legionary = partial(EnemyType, family="legion", attack="ranged")
_PURSUIT = {"demon_chase": 10, "demon_hunt": 5, "wander": 1}

# fmt: off
VANGUARD = (
    _legionary(
        id="soldier", name="soldier", debut=1, hp=2, speed=1.2, height=1.1, pain_chance=0.5,
        range=8.0, windup=1.1, cooldown=1.8, tasks={"aimed_shot": 20, **_PURSUIT},
        head=252, body=70, legs=244, glyphs="▓=", faces=("▬", "▭", "o"),
        sprite="PLAY", sounds=("SSSIT", "DBLOAD", "SSDTH"),
        advice="It shows a red line, and fires along it a second later. Step off the line, or "
               "shoot first: any hit spoils its aim.",
    ),
    _legionary(
        id="stoker", name="stoker", debut=1, hp=3, speed=0.8, height=1.2, pain_chance=0.4,
        range=10.0, windup=0.9, cooldown=2.0, bolt_speed=2.8, bolt_life=5.0, bolt_blast=0.8,
        resists=("fire",), tasks={"attack": 20, **_PURSUIT},
        head=220, body=202, legs=52, glyphs="▒^", faces=("ô", "õ", "Ô"),
        sprite="TROO", tint=208, sounds=("BGSIT2", "FLAMST", "BGDTH2"),
        advice="Its fireball is slow, flies straight, and bursts. Step well aside, and do not "
               "dodge with a wall just behind you.",
    ),
    _legionary(
        id="leaper", name="leaper", debut=2, hp=3, speed=2.0, height=0.85, drop=7.0,
        attack="melee", range=5.0, windup=0.8, cooldown=0.8, pain_chance=0.2,
        tasks={"pounce": 20, **_PURSUIT},
        head=230, body=187, legs=144, glyphs="▒/", faces=("ʌ", "ᴧ", "W"),
        sprite="SARG", tint=187, sounds=("SKEACT", "SKEATK", "SKLDTH"),
        advice="It waits on a ledge, and leaps onto the place where you stood when it "
               "shrieked. Leave the ring, then shoot it while it lies winded.",
    ),
    _legionary(
        id="warden", name="warden", debut=4, hp=4, speed=1.2, height=1.35, pain_chance=0.4,
        range=9.0, windup=0.7, cooldown=2.0, bolt_speed=3.0,
        tasks={"shield": 30, "attack": 20, **_PURSUIT}, when={"attack": When(closer_than=6.0)},
        head=159, body=33, legs=25, glyphs="▓│", faces=("†", "‡", "☼"),
        sprite="BOS2", tint=39, sounds=("BOSPIT", "PLASMA", "KEENDT"),
        advice="Nothing can hurt the ally at the end of its blue link. Follow the link back: "
               "any hit on the warden breaks it, and so does leaving its sight.",
    ),
)

SOUL_STONE = EnemyType(
    id="soul_stone", name="soul stone", family="legion", debut=1, hp=6, speed=0.0, radius=0.4,
    height=1.4, range=0.0, windup=0.0, cooldown=0.0, damage=0, pain_chance=0.0, sight=0.0,
    hearing=0, shout=0, tasks={}, traits=("inert",),
    head=157, body=41, legs=240, glyphs="▓◊", faces=("◊", "♦", "*"),
    sprite="BOSF", sounds=("BOSCUB", "METAL", "BOSPN"),
    advice="While it stands, the dead at the ends of its green threads get up again. Follow a "
           "thread, break the stone, and they stay down.",
)
# fmt: on
