"""The seven of the legion that are met late. Each asks something different of the player."""

from functools import partial

from core.catalog.enemy_type import EnemyType, When

_legionary = partial(EnemyType, family="legion", attack="ranged")
_PURSUIT = {"demon_chase": 10, "demon_hunt": 5}

# fmt: off
LEGION = (
    _legionary(
        id="marksman", name="marksman", debut=16, hp=4, speed=2.2, damage=2, pain_chance=0.4,
        sight=18.0, range=16.0, windup=1.3, cooldown=2.0,
        tasks={"take_cover": 30, "snipe": 20, **_PURSUIT, "wander": 1},
        head=229, body=101, legs=59, glyphs="▓─", faces=("⌐", "¬", "+"),
        sprite="POSS", sounds=("POSIT2", "PISTOL", "PODTH2"),
        advice="It outranges every gun you have, and hides between shots. Step out of the beam "
               "when it stops following you, then close in.",
    ),
    _legionary(
        id="sentry", name="sentry", debut=16, hp=6, speed=1.3, radius=0.4, height=0.9,
        pain_chance=0.1, view=110.0, hearing=0, shout=22, range=9.0, windup=0.5, cooldown=0.7,
        bolt_speed=6.0, tasks={"alert": 40, "attack": 20, **_PURSUIT, "wander": 1},
        head=45, body=67, legs=245, glyphs="╤▒", faces=("¤", "°", "‼"),
        sprite="BSPI", sounds=("BSPSIT", "PLASMA", "BSPDTH"),
        advice="It is deaf and sees only ahead, but its cry brings everything within 22 steps. "
               "Come at it from behind, and kill it with one burst.",
    ),
    _legionary(
        id="wisp", name="wisp", debut=17, hp=2, speed=3.8, radius=0.25, height=0.52, lift=0.42,
        attack="melee", range=1.3, windup=0.45, cooldown=0.9, traits=("flies",),
        tasks={"attack": 20, "flank": 15, **_PURSUIT, "wander": 1},
        when={"flank": When(farther_than=2.0)},
        head=231, body=214, legs=202, glyphs="░*", faces=("ö", "ô", "Ö"),
        sprite="SKUL", sounds=("DMACT", "SKLATK", "FIRXPL"),
        advice="A pack spreads out and comes from every side, over pits too. Put your back to "
               "a wall, or hold a doorway.",
    ),
    _legionary(
        id="matron", name="matron", debut=17, hp=10, speed=1.2, radius=0.4, height=1.05, lift=0.3,
        pain_chance=0.15, range=10.0, windup=0.9, cooldown=2.2, summons="wisp", traits=("flies",),
        attack="melee", tasks={"summon": 30, "keep_distance": 20, **_PURSUIT, "wander": 1},
        head=174, body=131, legs=95, glyphs="▒o", faces=("Ö", "ö", "0"),
        sprite="PAIN", sounds=("PESIT", "SKLATK", "PEDTH"),
        advice="She never strikes, but keeps three wisps in the air for as long as she lives. "
               "Push through them, and kill her first.",
    ),
    _legionary(
        id="necromancer", name="necromancer", debut=18, hp=9, speed=2.8, height=1.3,
        pain_chance=0.2, range=7.0, windup=0.9, cooldown=1.2, bolt_speed=3.5,
        tasks={"raise": 30, "keep_distance": 25, "attack": 20, **_PURSUIT, "wander": 1},
        when={"keep_distance": When(closer_than=3.0)},
        head=189, body=98, legs=54, glyphs="▓†", faces=("Ħ", "ħ", "Ŧ"),
        sprite="BOS2", tint=141, sounds=("KNTSIT", "VILATK", "KNTDTH"),
        advice="Whatever you kill in its sight gets up again. Stand on the corpse, or leave the "
               "rest and hunt it down while it is rooted.",
    ),
    _legionary(
        id="rocketeer", name="rocketeer", debut=19, hp=6, speed=1.7, height=1.15, damage=2,
        pain_chance=0.2, range=11.0, windup=0.9, cooldown=2.4, bolt_speed=3.6, bolt_life=5.0,
        bolt_homing=70.0, bolt_blast=1.1,
        tasks={"attack": 20, "strafe": 15, **_PURSUIT, "wander": 1},
        head=216, body=160, legs=88, glyphs="█═", faces=("◙", "◘", "►"),
        sprite="CPOS", sounds=("POSIT3", "RLAUNC", "PODTH3"),
        advice="Its missile follows you, so strafing is not enough. Lead it into a pillar, or "
               "run past it: it turns slowly.",
    ),
    _legionary(
        id="overmind", name="Overmind", debut=20, hp=60, speed=1.5, radius=0.8, height=1.9,
        damage=2, pain_chance=0.0, sight=20.0, range=14.0, windup=0.9, cooldown=1.5,
        bolt_speed=5.0, volley=5, spread=16.0, summons="wisp", summon_cap=3,
        tasks={"summon": 40, "snipe": 30, "attack": 20, "strafe": 15, **_PURSUIT, "wander": 1},
        when={"summon": When(hp_below=0.66), "snipe": When(hp_below=0.33, farther_than=6.0)},
        head=218, body=246, legs=240, glyphs="╬█", faces=("Ш", "ш", "Щ"),
        sprite="SPID", sounds=("SPISIT", "PLASMA", "SPIDTH"),
        advice="It throws fans of five. Wounded, it calls wisps, and near death it turns a beam "
               "on anyone far off. Keep a pillar at hand.",
    ),
)
# fmt: on
