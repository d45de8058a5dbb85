"""How a fight reads: warnings, wounds, the gun in hand, and the last look."""

import math
from dataclasses import replace

import numpy as np
import pytest

from app.model.run import new_run
from app.play.session import Session
from app.play.viewer import LAST_LOOK_TICKS, Viewer
from core.catalog import CATALOG
from core.catalog.weapons import WEAPONS
from core.combat.damage import deal_damage
from core.geometry import bearing
from core.history.agreement import difference
from core.history.snapshot import copy_of
from core.render.image.frame import Raster
from core.render.renderer import Lens, Renderer
from core.render.scene.dangers import Urgency, unseen_dangers
from core.render.scene.figure import Monster
from core.render.scene.hand import Hand
from core.render.scene.last_look import LastLook
from core.world import Bolt, Hit
from tests.drawn import draw, drawn_level, enemy, facing_one, hall, ramp, run, run_until
from tests.looking import differing, renderer, text_of

RASTER = Raster.of(80, 22)
both_looks = pytest.mark.parametrize("look", ["sprites", "glyphs"])


def urgencies(world):
    return [danger.urgency for danger in unseen_dangers(world, world.player, math.radians(40))]


def wound(world, foe, *damages):
    world.tick += 1
    world.hits = [Hit(world.player, foe, damage, "test", world.player.at) for damage in damages]
    deal_damage(world)


def monsters(world):
    figures = Renderer(None).scene(world, RASTER).figures
    return [figure for figure in figures if isinstance(figure.what, Monster)]


@pytest.mark.parametrize(
    ("at", "near", "attack"),
    [((8.5, 11.5), "imp ▶", "! ▶"), ((8.5, 5.5), "◀ imp", "◀ !"), ((5.5, 8.5), "▼ imp ▼", "▼ ! ▼")],
)
def test_an_unseen_enemy_is_named_at_its_edge_and_then_its_attack_is(at, near, attack):
    world = draw(hall(17, 17, (8, 8)), enemies=[enemy("imp", at, "aware")])
    run(world, 12)
    assert near in text_of(Renderer(None).view(world, RASTER))
    run_until(world, lambda: world.enemies[0].warning)
    assert attack in text_of(Renderer(None).view(world, RASTER))


@pytest.mark.parametrize(
    ("row", "state"),
    [("#i#@....#", "dormant"), ("#i#@....#", "aware"), ("#..@..i.#", "aware")],
    ids=["asleep behind a wall", "awake behind a wall", "in view"],
)
def test_nothing_hidden_by_a_wall_or_already_in_view_is_announced(row, state):
    world = draw(f"#########\n{row}\n#########", i=enemy("imp", state=state))
    run(world, 12)
    assert urgencies(world) == []


@pytest.mark.parametrize(
    ("at", "degrees", "expected"),
    [
        ((5.5, 8.5), 0, [Urgency.BOLT]),
        ((5.5, 8.5), 180, []),
        ((5.5, 6.5), 0, []),
        ((1.5, 8.5), 0, []),
    ],
    ids=["coming", "going", "passing", "far off"],
)
def test_only_a_bolt_that_will_soon_hit_is_announced(at, degrees, expected):
    world, _ = facing_one("caco", 20)
    world.bolts.append(Bolt(at, math.radians(degrees), 3.0, 1, 0, 600))
    assert urgencies(world) == expected


@pytest.mark.parametrize(
    ("hp", "damages", "pose", "spray"),
    [
        (6, [1], "stand", "blood"),
        (6, [1, 1, 1], "pain", "gore"),
        (60, [3], "stand", "blood"),
        (1, [2], "death", "gore"),
        (1, [4], "burst", "gibs"),
        (1, [1, 1, 1, 1], "burst", "gibs"),
    ],
)
def test_a_body_reacts_by_all_that_hit_it_in_a_tick(hp, damages, pose, spray):
    world, foe = facing_one("imp", 4, hp=hp)
    wound(world, foe, *damages)
    assert (monsters(world)[0].what.pose, world.effects[-1].kind) == (pose, spray)


def test_a_thing_with_no_tasks_does_not_bleed_or_count_as_a_danger():
    stone = next(kind for kind in CATALOG.values() if not kind.tasks)
    world, foe = facing_one(stone.id, -2, "aware")
    run(world, 12)
    assert urgencies(world) == []
    wound(world, foe, 500)
    assert ([effect.kind for effect in world.effects], foe.has_burst) == (["chips"], False)


def test_each_pellet_that_misses_leaves_its_own_puff():
    world = draw(hall(8, 9), weapons=["shotgun"])
    shotgun = replace(world.player.weapon, pellets=7, spread=10, pattern="single")
    world.player.arsenal = {**world.arsenal, "shotgun": shotgun}
    run(world, fire=True)
    heights = {effect.height for effect in world.effects if effect.kind == "puff"}
    assert len(heights) == 7
    assert 0.3 < min(heights) < 0.7 < max(heights) < 1.1


def test_a_stagger_does_not_hide_a_windup():
    world, foe = facing_one("cyber", 0.8, hp=10, god=True)
    run_until(world, lambda: foe.warning)
    wound(world, foe, 4)
    assert monsters(world)[0].what.pose == "windup"


@both_looks
@pytest.mark.parametrize("distance", [1, 4])
def test_blood_shows_and_leaves_the_monster_to_be_seen(look, distance):
    world, foe = facing_one("baron", distance, hp=20)
    wound(world, foe, 5)
    world.tick += 3
    view = renderer(look).view
    bloody = view(world, 120, 40, bare=True)
    world.effects.clear()
    clean = view(world, 120, 40, bare=True)
    foe.unborn = True
    body = differing(clean, view(world, 120, 40, bare=True))
    blood = differing(bloody, clean)
    assert blood.any()
    assert (blood & body).sum() < 0.12 * body.sum()


@both_looks
def test_no_corpse_reaches_the_horizon(look):
    view = renderer(look).view
    world, foe = facing_one("imp", 2)
    wound(world, foe, 1)
    world.tick += 60
    foe.unborn = True
    empty = view(world, 60, 20, bare=True)
    foe.unborn = False
    for kind in CATALOG.values():
        world.give_type(foe, kind)
        assert not differing(view(world, 60, 20, bare=True), empty)[:12].any(), kind.id


def fired(name, *, steady=False):
    world = draw(hall(), weapons=[name])
    run(world, fire=True)
    run(world, 2)
    return Hand.of(world, steady=steady)


def test_each_weapon_has_its_own_kick_and_none_has_any_when_steady():
    assert len({(fired(name).drop, fired(name).glow) for name in WEAPONS}) == len(WEAPONS)
    assert fired("rocket").jolt > fired("shotgun").jolt > fired("pistol").jolt == 0
    for name in WEAPONS:
        hand = fired(name, steady=True)
        assert (hand.flash, hand.glow, hand.jolt) == ("", 0, 0)


def test_the_old_weapon_sinks_and_the_new_one_rises_unless_it_is_fired():
    world = draw(hall(), weapons=["shotgun"])
    run(world, weapon=1)
    held = []
    for _ in range(3):
        run(world, 4)
        held.append(Hand.of(world))
    assert [hand.gun.sprite for hand in held] == ["SHTG", "PISG", "PISG"]
    assert held[1].drop > held[2].drop > 0
    run(world, weapon=2, fire=True)
    assert (Hand.of(world).gun.sprite, Hand.of(world).flash) == ("SHTG", "A")


def test_a_weapon_that_gives_way_says_so_for_a_moment():
    world = draw(hall(), weapons=["shotgun"])
    world.player.ammo.loaded = world.player.ammo.reserve = 0
    assert "shotgun empty " in text_of(Renderer(None).view(world, RASTER))
    run(world, fire=True)
    assert "shotgun empty: now pistol" in text_of(Renderer(None).view(world, RASTER))
    run(world, 100)
    assert "empty" not in text_of(Renderer(None).view(world, RASTER))


def killed_by_first(world):
    foe = world.enemies[0]
    world.hits = [Hit(foe, world.player, 99, "test", foe.at)]
    deal_damage(world)
    return world


DEATHS = {
    "behind": lambda: facing_one("imp", -0.6)[0],
    "far": lambda: facing_one("imp", 18, facing=120)[0],
    "tall": lambda: facing_one("cyber", 1, facing=90)[0],
    "above": lambda: ramp("......99", "@.....i.", i="imp", facing=180),
    "below": lambda: ramp("9.......", "@.....i.", i="imp", facing=90),
}


@both_looks
@pytest.mark.parametrize("death", DEATHS)
def test_the_last_look_shows_the_whole_killer_where_it_is_asked_to(look, death):
    world = killed_by_first(DEATHS[death]())
    view = renderer(look).view
    how = {"bare": True, "last_look": LastLook(across=0.25)}
    shown = view(world, 80, 24, **how)
    world.enemies[0].unborn = True
    rows, columns = np.nonzero(differing(shown, view(world, 80, 24, **how)))
    assert columns.mean() == pytest.approx(20, abs=3)
    assert 0 < rows.min() < rows.max() - 2 < 21


@pytest.mark.parametrize("kind", ["bomb", "snake"])
def test_a_killer_that_blows_up_or_strikes_from_below_is_shown_standing(kind):
    world, foe = facing_one(kind, -3)
    world.player.kit.hp = 1
    run_until(world, lambda: world.outcome == "dead")
    figures = Renderer(None).scene(world, RASTER, last_look=LastLook()).figures
    assert [(one.what.pose, one.feet) for one in figures if one.enemy is foe] == [
        ("stand", foe.type.lift)
    ]


def test_a_viewer_times_the_last_look_though_frozen_and_forgets_it_on_a_rewind():
    level = drawn_level(hall(), enemies=[enemy("cyber", (2.2, 4.5), "aware")])
    viewer = Viewer(Session.starting(new_run("practice", level), level))
    viewer.jump(2000)
    assert (viewer.world.outcome, viewer.debugger.frozen) == ("dead", True)
    viewer.advance(LAST_LOOK_TICKS // 2, 0.0)
    assert viewer.last_look.progress == 0.5
    viewer.jump(10)
    viewer.advance(1, 0.0)
    assert (viewer.last_look.progress, viewer.world.killer) == (0, None)


def test_the_view_swings_to_the_killer_or_cuts_to_it_when_steady():
    world = killed_by_first(facing_one("imp", 3, facing=90)[0])
    drawer = Renderer(None)
    cosines = [drawer.scene(world, RASTER, None, LastLook(at)).camera.cos for at in (0, 0.5, 1)]
    assert cosines == pytest.approx([0, math.sqrt(0.5), 1])
    assert " imp " in text_of(drawer.view(world, RASTER))
    drawer.lens = Lens(steady=True)
    assert drawer.scene(world, RASTER, None, LastLook(0)).camera.cos == pytest.approx(1)


def test_what_is_only_shown_is_stored_but_is_no_difference():
    world, foe = facing_one("imp", 3, hp=9, weapons=["shotgun"])
    run(world, weapon=1, fire=True)
    twin = copy_of(killed_by_first(world))
    assert (twin.killer.last_wound, twin.player.put_away) == (foe.last_wound, "shotgun")
    twin.enemies[0].last_wound = twin.player.killer = None
    twin.player.put_away = ""
    assert difference(world, twin) is None


def test_a_near_bolt_keeps_growing_but_never_hides_the_view():
    world, _ = facing_one("imp", 12)
    shares = []
    for distance in (3.0, 1.5, 0.9, 0.6, 0.3):
        world.bolts = [Bolt((8.5 + distance, 8.5), math.pi, 3, 1, 0, 99)]
        scene = Renderer(None).scene(world, RASTER)
        bolt = scene.figures[-1]
        shares.append(bolt.height * scene.camera.focal_down / bolt.depth / scene.camera.height)
    assert shares == sorted(shares) and shares[-1] < 0.33


def test_a_shield_of_its_own_says_what_to_do_and_no_hit_is_promised():
    types = {"cyber": {"tasks": {"overheat": 90, "attack": 20, "chase": 10}}}
    world, boss = facing_one("cyber", 1.6, state="aware", types=types, god=True)

    def shown():
        return text_of(Renderer(None).view(world, RASTER))

    assert "dodge until it overheats" in shown() and "×" not in shown()
    run_until(world, lambda: "overheated" in boss.timers)
    run(world, 2)
    world.player.angle = bearing(world.player.at, boss.at)
    assert "overheated: fire now" in shown() and "×" in shown()


def test_no_state_is_written_on_the_boss_that_hides_its_enemy():
    foes = [
        enemy("sleipnir", (12.5, 8.5), boss=True),
        enemy("imp", (22.5, 8.5)),
        enemy("imp", (22.5, 14.5)),
    ]
    world = draw(hall(32, 17, start=(8, 8)), enemies=foes)
    text = text_of(renderer("glyphs").view(world, 80, 22, states=True))
    assert "#0" in text and "#2" in text and "#1" not in text
    assert "#1" in text_of(renderer("glyphs").view(world, 80, 22, states=True, selected=1))
