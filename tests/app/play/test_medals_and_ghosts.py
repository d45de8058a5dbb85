"""What a finished level leaves behind: medals, the player's route, and a ghost that runs it."""

import json
from dataclasses import replace

import pytest

from app.model.route import Footstep, footstep_at
from app.model.run import new_run
from app.play.journey import journey_of, strides_of
from app.play.progress import finish_level
from app.play.race import Race
from app.play.session import Session
from app.storage.ghosts import load_ghost
from app.storage.saves import find_saves
from app.storage.scores import Best, load_scores
from core.combat.death import kill
from core.command import IDLE, Command
from core.history.snapshot import take_snapshot
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from levels.packs.pack import pack_from
from tests.drawn import drawn_level, level_text
from tests.looking import text_of

FORWARD = Command(forward=1)
# The imp is shut in, and the secret is never opened.
CORRIDOR = """
    ##########
    #@.......X
    #S########
    #.#i######
    ##########
"""


def begin(picture=CORRIDOR, mode="custom", **keys):
    level = drawn_level(picture, i="imp", **({"par": 3} | keys))
    return Session.starting(new_run(mode, level), level)


def walk(session, ticks, command=FORWARD):
    for _ in range(ticks):
        session.play(command)


def leave(session):
    while session.world.outcome == "playing":
        session.play(replace(FORWARD, use=session.world.tick % 2 == 0))
    return finish_level(session)


def best_of(session):
    return load_scores()[0].levels[session.run.score_key(session.world.level)]["normal"]


def test_each_medal_is_earned_by_itself_and_kept_across_attempts():
    session = begin()
    session.world.tally.damage_taken = 1
    assert leave(session).medals == ("time",)

    session.retry()
    kill(session.world, session.world.enemies[0])
    walk(session, 240, IDLE)
    assert leave(session).medals == ("kills", "unhurt")
    assert best_of(session).medals == ("time", "kills", "unhurt")

    session.retry()
    session.world.tally.secrets = 1
    leave(session)
    assert best_of(session).medals == ("time", "kills", "secrets", "unhurt")


def test_an_attempt_with_help_leaves_no_medal_and_no_ghost(home):
    session = begin()
    session.forfeit_score()
    leave(session)
    assert [path.name for path in home.iterdir()] == ["saves"]


def test_a_record_from_before_medals_stays_and_has_those_that_it_proves(home):
    session = begin()
    level = session.world.level
    levels = {session.run.score_key(level): {"normal": {"ticks": 9, "rank": "S", "secrets": 1}}}
    home.mkdir()
    old = {"format": "hellcast-scores", "version": 1, "levels": levels}
    (home / "scores.json").write_text(json.dumps(old))
    assert best_of(session).medals_on(level) == ("time", "secrets")
    leave(session)
    assert best_of(session) == Best(9, "S", 1, ("time", "unhurt"))


def test_the_route_follows_a_rewind_a_save_and_an_undo():
    session = begin()
    walk(session, 60)
    session.seek(20)
    walk(session, 30, IDLE)
    route = list(session.route)
    assert [footstep.tick for footstep in route] == list(range(1, 50, 6))
    assert route[-1].x == pytest.approx(session.world.player.at[0], abs=0.01)

    session.quick_save()
    session.retry()
    assert session.route == []
    session.undo()
    assert session.route == route
    session.retry()
    session.load(find_saves()[0][0])
    assert session.route == route


def test_trying_again_from_a_checkpoint_keeps_the_route_to_it():
    session = begin(triggers=[{"when": {"time": 0.5}, "checkpoint": True}])
    walk(session, 60)
    session.retry_from(session.checkpoint)
    assert [footstep.tick for footstep in session.route] == [1, 7, 13, 19, 25]


def test_only_the_fastest_run_becomes_the_ghost():
    session = begin()
    times = []
    for delay in (30, 60, 0):
        session.retry()
        walk(session, delay, IDLE)
        times.append(leave(session).summary.ticks)
        assert Race.for_session(session).route[-1].tick == min(times)


def test_a_run_from_a_save_that_has_no_route_sets_a_time_but_leaves_no_ghost():
    earlier = begin()
    walk(earlier, 30)
    session = Session(earlier.run, earlier.world, loaded=True)
    assert leave(session).recorded
    assert Race.for_session(session).route == ()


def test_a_ghost_keeps_to_its_own_map_and_difficulty():
    session = begin(mode="endless")
    leave(session)
    level = session.world.level
    other_map = begin(CORRIDOR.replace("#@.", "#.@"), mode="endless").world.level
    assert load_ghost(session.run, level)[0]
    assert not load_ghost(session.run, other_map)[0]
    assert not load_ghost(replace(session.run, difficulty="hard"), level)[0]


def test_a_damaged_ghost_is_named_and_kept(home):
    session = begin()
    leave(session)
    (path,) = (home / "ghosts").iterdir()
    path.write_bytes(b"junk")
    session.retry()
    leave(session)
    assert path.name in session.problems[0]
    assert path.read_bytes() == b"junk"
    assert Race.for_session(session).route


def test_the_ghost_is_drawn_until_it_leaves_and_changes_nothing():
    session = begin()
    time = leave(session).summary.ticks
    session.retry()
    race = Race.for_session(session)
    world = session.world

    def view():
        return text_of(Renderer(None).view(world, Raster.of(80, 22), extras=race.figures(world)))

    walk(session, time // 2, IDLE)
    before = take_snapshot(world)
    assert "ghost" in view()
    assert take_snapshot(world) == before
    walk(session, time, IDLE)
    assert "ghost" not in view()


def test_a_teleport_is_a_jump_for_the_ghost_and_a_gap_in_the_route():
    places = {1: 1.0, 7: 1.6, 13: 20.0, 19: 20.3}
    route = [Footstep(tick, x, 1.0, 0.0, 0.0, int(tick == 19)) for tick, x in places.items()]
    assert [footstep_at(route, tick).x for tick in (4, 10)] == pytest.approx([1.3, 1.6])
    strides = [(stride.start[0], stride.was_hurt) for stride in strides_of(route)]
    assert strides == [(1.0, False), (20.0, True)]


@pytest.mark.parametrize(
    ("number", "shown"),
    [(2, range(1, 4)), (4, range(4, 14)), (20, range(16, 26)), (40, range(31, 41))],
)
def test_the_map_shows_the_episode_or_the_nearest_part_of_a_long_one(number, shown):
    files = {
        "pack.toml": f"levels = {['one.toml'] * 40}\nepisodes = [{{ last = 3 }}]",
        "one.toml": level_text("#@X", theme="Frost"),
    }
    pack = pack_from(lambda name: files[name].encode(), "long")
    run = new_run("pack", pack.level(1), number=number, pack=pack)
    journey = journey_of(run, pack, most_stops=10)
    assert journey.stops == [(stop, "frost") for stop in shown]
    assert journey.began == journey.finished == shown.index(number)


def test_nothing_to_kill_or_to_find_earns_no_medal():
    level = drawn_level("####\n#@.X\n####")
    session = Session.starting(new_run("custom", level), level)
    assert leave(session).medals == ("time", "unhurt")
    assert best_of(session).medals_on(level) == ("time", "unhurt")
