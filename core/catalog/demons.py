"""The ten demons. They wake on sight or noise, head straight for you, and wind up to attack."""

from functools import partial

from core.catalog.enemy_type import EnemyType

_demon = partial(
    EnemyType,
    family="demon",
    tasks={"attack": 20, "demon_chase": 10, "demon_hunt": 5, "wander": 1},
    traits=("contact",),
)

# fmt: off
DEMONS = (
    _demon(
        id="imp", name="imp", debut=1, hp=1, pain_chance=0.35,
        head=196, body=124, legs=88, glyphs="▓▒", faces=("●", "◯", "✱"),
        sprite="TROO", sounds=("BGSIT1", "CLAW", "BGDTH1"),
        advice="One bullet is enough. The pistol pierces, so let them line up, and step back "
               "when the ! shows.",
    ),
    _demon(
        id="demon", name="demon", debut=2, hp=2, height=1.1,
        head=165, body=126, legs=90, glyphs="█▓", faces=("▼", "▾", "▽"),
        sprite="SARG", tint=135, sounds=("SGTSIT", "SGTATK", "SGTDTH"),
        advice="It is rooted while it winds up, and the bite misses if you have left its range. "
               "One shotgun shell drops it.",
    ),
    _demon(
        id="caco", name="cacodemon", debut=3, hp=3, speed=0.70, height=1.0, lift=0.25,
        attack="ranged", range=7.0, windup=0.6, bolt_speed=2.5, damage=2, resists=("fire",),
        head=51, body=38, legs=24, glyphs="▒░", faces=("◉", "◎", "⊙"),
        sprite="HEAD", sounds=("CACSIT", "FIRSHT", "CACDTH"),
        advice="It drifts slowly so that you can strafe round it or rush it. The bolt flies to "
               "where you stood: keep moving sideways.",
    ),
    _demon(
        id="baron", name="baron", debut=4, hp=4, speed=0.65, height=1.3,
        attack="ranged", range=8.0, windup=0.8, cooldown=1.3, bolt_speed=3.0, damage=2,
        pain_chance=0.15, resists=("fire",),
        head=46, body=34, legs=22, glyphs="╬▓", faces=("Λ", "λ", "Ψ"),
        sprite="BOSS", sounds=("BRSSIT", "FIRSHT", "BRSDTH"),
        advice="The longest reach of any demon, on slow legs, so it can be strafed or rushed. "
               "Its bolts pass through doors.",
    ),
    _demon(
        id="cyber", name="cyberdemon", debut=5, hp=5, speed=0.55, height=2.1,
        range=1.8, windup=0.8, cooldown=1.8, damage=3, pain_chance=0.05,
        head=240, body=124, legs=238, glyphs="█╫", faces=("■", "□", "▣"),
        sprite="CYBR", sounds=("CYBSIT", "HOOF", "CYBDTH"),
        advice="The toughest, slowest and hardest-hitting demon, with a long warning. It hardly "
               "ever flinches, so back away as you fire.",
    ),
    _demon(
        id="spectre", name="spectre", debut=6, hp=3, height=1.1,
        head=117, body=67, legs=60, glyphs="░·", faces=("○", "◌", "◍"),
        sprite="SARG", tint=110, opacity=0.6, sounds=("SGTSIT", "SGTATK", "SGTDTH"),
        advice="Half see-through, and easy to miss until it is close. Listen for its cry and "
               "watch the crosshair change.",
    ),
    _demon(
        id="revenant", name="revenant", debut=7, hp=4, height=1.35,
        head=255, body=245, legs=240, glyphs="╪┼", faces=("☠", "◔", "◕"),
        sprite="SKEL", sounds=("SKESIT", "SKESWG", "SKEDTH"),
        advice="Quick, and too tough for one shell. The chaingun can make it flinch, which "
               "cancels its swing.",
    ),
    _demon(
        id="archvile", name="archvile", debut=8, hp=5, height=1.35,
        attack="ranged", range=6.5, windup=0.6, cooldown=1.1, bolt_speed=3.4, damage=2,
        resists=("fire",),
        head=208, body=166, legs=130, glyphs="≈▒", faces=("∺", "≋", "☼"),
        sprite="VILE", sounds=("VILSIT", "VILATK", "VILDTH"),
        advice="It throws the fastest demon bolt, but warns as long as a cacodemon does. "
               "Sidestep on the !, and kill it first.",
    ),
    _demon(
        id="mancubus", name="mancubus", debut=8, hp=4, height=1.15,
        range=1.6, windup=0.5, cooldown=1.3, damage=2, pain_chance=0.18, resists=("fire",),
        head=137, body=94, legs=58, glyphs="▓█", faces=("═", "─", "╦"),
        sprite="FATT", sounds=("MANSIT", "MANATK", "MANDTH"),
        advice="It reaches further and moves faster than it looks. Fire is wasted on it; "
               "rockets are not.",
    ),
    _demon(
        id="pinky", name="pinky", debut=9, hp=2, height=0.88, windup=0.3, cooldown=0.8,
        pain_chance=0.20,
        head=213, body=199, legs=162, glyphs="▒▓", faces=("≣", "≡", "Ξ"),
        sprite="SARG", tint=205, sounds=("SGTSIT", "SGTATK", "SGTDTH"),
        advice="Frail, with the shortest warning and cooldown of all. Shoot it before it "
               "arrives; there is little time to dodge.",
    ),
)
# fmt: on
