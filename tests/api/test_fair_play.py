import copy
import math
from contextlib import suppress

import pytest

from core.ai.built_in import BUILT_IN
from core.ai.custom.task import Adapted
from core.ai.words.sentence import says
from core.base.clock import ticks
from core.simulation import new_world
from hellcast import Task
from levels.reader import parse_level
from tests.drawn import enemy, hall, level_text, only, run, ticks_of

WINDUP, COOLDOWN = ticks(0.6), ticks(1.0)  # These are a cacodemon's.
ROOM = hall()


def driven(act, *, fair=True, at=(6.5, 4.5), picture=ROOM, others=()):
    """A world whose first enemy is a cacodemon that does `act(me)` on every tick."""

    class Mind(Task):
        name = "mind"

        def sense(self, me):
            me.take_target()

        def run(self, me):
            act(me)

    repertoire = BUILT_IN.with_tasks(mind=Adapted(Mind(), str))
    text = level_text(picture, fair=fair, enemies=[enemy("caco", at, "wander"), *others])
    text += "\n[types.caco]\ntasks = { mind = 1 }\ntraits = []\n"
    return new_world(parse_level(text, "l", repertoire), god=True, repertoire=repertoire)


def honest(me):
    if not (me.warning or me.timer("cooldown")):
        me.warn()
    elif me.warning and not me.timer("windup"):
        assert me.throw() is True


def spam(me):
    for _ in range(3):
        me.throw()


def short_warning(me):
    if not me.warning:
        me.warn(0)
    me.throw()


def stopped_timers(me):
    me.start("cooldown", 0)
    me.start("windup", 0)
    me.throw()


def caught_error(me):
    for timer in ("cooldown", "windup"):
        with suppress(ValueError):
            me.start(timer, -1)
    me.throw()


@pytest.mark.parametrize("act", [honest, spam, short_warning, stopped_timers, caught_error])
def test_no_trick_throws_sooner_or_more_often_than_honesty(act):
    world = driven(act)
    events = run(world, 240)
    thrown = ticks_of(events, "bolt")
    assert thrown == [1 + WINDUP + number * (COOLDOWN + WINDUP) for number in range(3)]
    assert ticks_of(events, "state", to="attacking") == [tick - WINDUP for tick in thrown]
    assert not world.faults


def test_without_the_key_a_mod_throws_on_every_tick():
    assert len(only(run(driven(spam, fair=False), 30), "bolt")) == 30


@pytest.mark.parametrize(("x", "lands"), [(2.7, True), (6.5, False)])
def test_a_thrower_strikes_after_its_windup_and_only_at_arms_length(x, lands):
    answers = []
    events = run(driven(lambda me: answers.append(me.strike()), at=(x, 4.5)), WINDUP + 1)
    assert answers == [False] * WINDUP + [lands]
    assert ticks_of(events, "strike") == [WINDUP + 1]
    assert bool(only(events, "player_hit")) == lands


def test_the_panel_counts_the_windup_down():
    world = driven(spam)
    run(world, 13)
    assert world.enemies[0].warning
    assert "0.4 s of its windup left" in says(world, world.enemies[0])


def test_copies_of_a_handle_share_one_stride():
    def hurry(me):
        for twin in [copy.copy(me) for _ in range(5)]:
            twin.walk_toward((18, 4.5))

    world = driven(hurry)
    run(world, 60)
    assert world.enemies[0].at[0] == pytest.approx(6.5 + world.enemies[0].speed)


def test_a_kept_handle_cannot_act():
    kept = []

    def hoard(me):
        kept.append(me)
        kept[0].face((0, 0))

    world = driven(hoard)
    run(world)
    assert not world.faults
    run(world)
    assert "a handle from an earlier call" in world.faults[0]


@pytest.mark.parametrize(("fair", "known"), [(True, (1.5, 1.5)), (False, (1.5, 3.5))])
def test_a_target_cannot_be_followed_through_a_wall(fair, known):
    targets = []
    picture = "########\n#@.....#\n######.#\n#......#\n########"
    world = driven(lambda me: targets.append(me.target), fair=fair, at=(5.5, 1.5), picture=picture)
    run(world)
    world.player.at = (1.5, 3.5)
    run(world)
    assert targets == [(1.5, 1.5), known]


def test_a_mod_cannot_spend_the_searches_or_the_luck_of_others():
    drawn = []

    def squander(me):
        me.refuge((1.5, 4.5))
        drawn.extend([me.random(), me.random()])

    worlds = [driven(squander), driven(lambda me: None)]
    for world in worlds:
        run(world, 5)
    assert len({(world.search_credit, world.rng.state) for world in worlds}) == 1
    assert len(set(drawn)) == 10


def test_it_sees_rivals_and_their_bolts_but_not_through_walls():
    sights = []
    picture = "##########\n#........#\n##########\n#@.......#\n##########"
    others = [enemy("baron", (8.5, y), "wander", side="blue") for y in (1.5, 3.5)]
    world = driven(
        lambda me: sights.append((me.rivals(), me.bolts())),
        at=(1.5, 1.5),
        picture=picture,
        others=others,
    )
    run(world, 70)
    assert len(world.bolts) == 2
    assert sights[10][0] == [(1, "baron", (8.5, 1.5), 4, True)]
    (bolt,) = sights[-1][1]
    assert bolt.velocity == pytest.approx((-3, 0)) and math.isclose(bolt.at[1], 1.5)
