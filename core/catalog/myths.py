"""The nine myths, which are composed from tasks and traits.

`range`, `windup` and `cooldown` tune each one's own attack: lunge, volley, quake or burrow.
"""

from functools import partial

from core.catalog.enemy_type import EnemyType

_SEARCH_TASKS = {"hunt": 5, "wander": 1}
_myth = partial(EnemyType, family="myth")
_lunger = partial(
    _myth,
    speed=2.5,
    range=3.0,
    windup=0.5,
    cooldown=2.0,
    tasks={"lunge": 20, "chase": 10, **_SEARCH_TASKS},
)
_walker = partial(_myth, windup=0.0, cooldown=0.0, tasks={"direct_chase": 10, **_SEARCH_TASKS})

# fmt: off
MYTHS = (
    _lunger(
        id="stalker", name="stalker", debut=11, hp=3, traits=("contact",),
        head=150, body=65, legs=59, glyphs="▚▞", faces=("◆", "◇", "◈"),
        sprite="STLK", sounds=("POSIT1", "SKESWG", "PODTH1"),
        advice="It needs no sight to follow you, and aims its lunge only as the warning ends. "
               "Sidestep late, or put something in its line.",
    ),
    _lunger(
        id="crab", name="crab", debut=11, hp=4, damage=2, height=0.9, traits=("contact", "split"),
        head=209, body=167, legs=131, glyphs="╳▓", faces=("∞", "≈", "X"),
        sprite="CRAB", sounds=("BSPSIT", "BSPACT", "BSPDTH"),
        advice="Killing it leaves two smaller ones. Have the next shot ready, and room behind "
               "you.",
    ),
    _walker(
        id="bomb", name="bomb", debut=11, hp=1, speed=2.0, radius=0.25, height=0.52, lift=0.42,
        damage=3, pain_chance=0.0, range=1.5, windup=2.0, traits=("fuse",),
        head=226, body=202, legs=160, glyphs="▓*", faces=("◐", "◑", "✸"),
        sprite="BOMB", sounds=("DMACT", "SKLATK", "FIRXPL"),
        advice="Touching you lights its fuse. One hit defuses it; failing that, put a wall "
               "between you.",
    ),
    _lunger(
        id="medusa", name="Medusa", debut=12, hp=8, damage=2, pain_chance=0.0, height=1.3,
        cooldown=3.0, contact_cooldown=1.5, traits=("contact", "split", "recovery"),
        head=83, body=35, legs=29, glyphs="§≈", faces=("Ж", "ж", "Σ"),
        sprite="MDSA", sounds=("VILACT", "SKEATK", "SKEDTH"),
        advice="Every wound stops her and cancels her lunge, so steady fire pins her. She "
               "splits when she dies: reload first.",
    ),
    _myth(
        id="harpy", name="harpy", debut=12, hp=2, speed=3.0, height=0.95, lift=0.4,
        attack="ranged", range=6.0, windup=0.5, cooldown=1.3, bolt_speed=5.0,
        tasks={"ranged": 10, "triangle_patrol": 5}, traits=("flies",),
        head=183, body=140, legs=97, glyphs="╲╱", faces=("▲", "△", "▴"),
        sprite="HRPY", sounds=("PESIT", "FIRSHT", "PEDTH"),
        advice="It hovers to fire a fan of three, and never leaves its patrol. Shoot from "
               "beyond its range, or take a wide step aside.",
    ),
    _walker(
        id="giant", name="giant", debut=13, hp=15, speed=0.5, radius=0.7, height=2.1,
        damage=3, pain_chance=0.05, range=1.1, traits=("contact",),
        head=223, body=173, legs=95, glyphs="█▓", faces=("Θ", "θ", "Ø"),
        sprite="GIAN", sounds=("POSIT3", "HOOF", "PODTH3"),
        advice="It hurts only by touch, walks straight at you, and cannot fit a way one cell "
               "wide. Do not let it corner you.",
    ),
    _lunger(
        id="minotaur", name="Minotaur", debut=13, hp=12, radius=0.45, height=1.4, damage=2,
        pain_chance=0.05, tasks={"lunge": 20, "axe": 15, "chase": 10, **_SEARCH_TASKS},
        head=180, body=130, legs=94, glyphs="▓╬", faces=("Ψ", "ψ", "¥"),
        sprite="MINO", sounds=("KNTSIT", "SKESWG", "KNTDTH"),
        advice="Only the axe hurts, and only inside the arc that it shows. The arc does "
               "not turn: step out of it, or behind.",
    ),
    _myth(
        id="sleipnir", name="Sleipnir", debut=14, hp=30, speed=6.0, radius=0.6, height=1.5,
        damage=2, pain_chance=0.0, range=5.0, windup=1.0, cooldown=4.0,
        tasks={"quake": 20, "rectangle_patrol": 1}, traits=("trample",),
        head=195, body=110, legs=67, glyphs="╫║", faces=("Ω", "ω", "Ш"),
        sprite="SLEP", sounds=("SPISIT", "METAL", "SPIDTH"),
        advice="It gallops a rectangle and tramples whatever is near the track. Wounded, it "
               "stops to quake: leave the marked ground or get behind a wall.",
    ),
    _myth(
        id="snake", name="Snake", debut=15, hp=40, speed=3.5, radius=0.6, height=2.0,
        damage=3, pain_chance=0.0, range=2.8, windup=0.9, cooldown=2.4, bolt_speed=5.0,
        tasks={"burrow": 10},
        head=118, body=70, legs=28, glyphs="▓§", faces=("Ф", "ф", "V"),
        sprite="SNAK", sounds=("BOSSIT", "SGTATK", "BOSDTH"),
        advice="Follow the dust, leave the ring, and empty a magazine while it is up. Wounded, "
               "it also spits.",
    ),
)
# fmt: on
