import pytest

from tests.drawn import draw, enemy, facing_one, hall, only, run, run_until, ticks_of, wait_for


def kegs(*xs, picture=None, **keys):
    return draw(picture or hall(), props=[{"type": "keg", "at": [(x, 4.5) for x in xs]}], **keys)


def test_a_shot_keg_sets_off_its_neighbours_and_hurts_anyone_near():
    cast = [enemy("baron", (9.5, 5.5), hp=9), enemy("imp", (14.5, 1.5))]
    world = kegs(6.5, 8.5, 12.5, enemies=cast, chase=0)
    events = run(world, fire=True) + run(world, 30)
    assert [e["at"] for e in only(events, "explode")] == [[6.5, 4.5], [8.5, 4.5]]
    assert [(e["enemy"], e["by"], e["damage"]) for e in only(events, "enemy_hit")] == [(0, None, 5)]
    assert [keg.at for keg in world.kegs] == [(12.5, 4.5)] and not only(events, "player_hit")


def test_a_keg_is_solid_until_it_bursts_and_it_hurts_the_player():
    world = kegs(4.5)
    run(world, 60, forward=1)
    assert world.player.at[0] == pytest.approx(3.95)
    assert only(run(world, fire=True) + run(world, 10), "player_hit", cause="keg", damage=3)
    run(world, 60, forward=1)
    assert world.player.at[0] > 5 and world.grid.is_plain


def test_a_keg_stops_a_piercing_shot_and_a_wall_shelters_from_it():
    rows = hall().split("\n")
    rows[4] = "#@....#.." + rows[4][9:]
    cast = [enemy("imp", (7.5, 4.5))]
    assert not only(
        run(kegs(5.5, picture="\n".join(rows), enemies=cast), 30, fire=True), "enemy_hit"
    )
    world = kegs(4.5, enemies=[enemy("imp", (9.5, 4.5))], chase=0)
    assert not only(run(world, fire=True), "enemy_hit")


def test_a_bolt_sets_a_keg_off():
    world = kegs(5.5, enemies=[enemy("caco", (7.5, 4.5))], chase=0)
    assert wait_for(world, "enemy_hit")["weapon"] == "keg"


def fired(weapon, distance, **keys):
    world, foe = facing_one("giant", distance, hp=99, missiles=True, weapons=[weapon], **keys)
    foe.speed = 0
    return world, foe, run(world, fire=True)


@pytest.mark.parametrize(("weapon", "damage", "speed"), [("rocket", 4, 14), ("bfg", 10, 9)])
def test_a_missile_flies_and_bursts_in_front_of_what_it_hits(weapon, damage, speed):
    world, foe, events = fired(weapon, 8)
    assert only(events, "missile", weapon=weapon) and not only(events, "enemy_hit")
    events = run_until(world, lambda: not world.missiles)
    assert ticks_of(events, "enemy_hit", damage=damage) == [pytest.approx(60 * 7.1 / speed, abs=1)]
    assert 0.5 < foe.at[0] - only(events, "explode")[0]["at"][0] < 1
    assert (world.tally.shots, world.tally.hits) == (1, 1)


def test_a_rocket_that_misses_splashes_from_the_wall():
    world = draw(
        hall(), enemies=[enemy("baron", (18.5, 5.7))], missiles=True, weapons=["rocket"], chase=0
    )
    events = run(world, fire=True) + run(world, 90)
    assert only(events, "explode")[0]["at"] == pytest.approx([18.8, 4.5])
    assert only(events, "enemy_hit", damage=3)


@pytest.mark.parametrize(("distance", "burnt"), [(4, True), (5.5, False)])
def test_a_flame_takes_time_and_goes_out_at_its_reach(distance, burnt):
    world, foe, events = fired("incinerator", distance)
    assert world.missiles and not only(events, "enemy_hit")
    run_until(world, lambda: not world.missiles, limit=30)
    assert (foe.hp < 99) == burnt


def test_without_the_key_a_rocket_arrives_at_once_and_is_seen_in_front():
    world, foe = facing_one("giant", 8, weapons=["rocket"])
    assert only(run(world, fire=True), "enemy_hit")
    assert world.effects[0].at[0] < foe.at[0] - foe.radius
