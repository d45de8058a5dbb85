import gzip
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from app.films import runner
from app.films.clip import Footage
from app.films.director import clips_of
from app.films.formats import FORMATS
from app.films.layout import cell_pixels, layout_of
from app.films.picture import inks
from app.films.plan import prepare_film
from app.films.studio import ClipRunner
from app.storage.recorder import Recorder
from core.command import Command as RulesCommand
from core.simulation import step
from hellcast import Command, Game, HellcastError, film, read_replay
from tests.drawn import draw, enemy, hall, level_text

GOLDEN = Path(__file__).parents[1] / "golden"
SMALL = {"size": (64, 36), "fps": 5}
CORRIDOR = "#####\n#@..X\n#####"


def record(path, *parts):
    """Record each world in turn, walking forward for so many ticks or until its level ends."""
    with closing(Recorder(Path(path), parts[0][0])) as recorder:
        for number, (world, ticks) in enumerate(parts):
            if number:
                recorder.cut_to(world)
            while world.tick < ticks and world.outcome == "playing":
                step(world, RulesCommand(forward=1))
                recorder.record(RulesCommand(forward=1))
    return path


@pytest.fixture
def walk(tmp_path, monkeypatch):
    """A replay of 2.5 s, in a hall with a sleeping imp."""
    monkeypatch.chdir(tmp_path)
    world = draw(hall(), enemies=[enemy("imp", (18.5, 1.5))], name="Hall")
    return record("walk.replay", (world, 150))


@pytest.fixture
def two_levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = draw(CORRIDOR, name="First")
    return record("two.replay", (first, 600), (draw(hall(), name="Second"), 30)), first.tick


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def frames_of(path):
    with Image.open(path) as image:
        frames = [
            (one.convert("RGB"), one.info["duration"]) for one in ImageSequence.Iterator(image)
        ]
        assert image.info["loop"] == 0
    return frames


def shots_of(replay, **options):
    usual = {"start": 0, "end": None, "size": None, "has_map": True, "enemy": None, "fps": 20}
    planned = prepare_film(replay, "out.gif", mods=[], **usual | options)
    clips = list(clips_of(planned))
    assert len(clips) == planned.clip_count
    return [
        (json.loads(clip.levels[shot.level])["name"], shot) for clip in clips for shot in clip.shots
    ]


@pytest.mark.parametrize(("suffix", "tolerance"), [(".webp", 12), (".gif", 4)])
def test_runs_of_frames_join_into_a_file_that_shows_each_for_its_time(suffix, tolerance, tmp_path):
    pictures = [Image.new("RGB", (65, 37), (40, 80, 120)) for _ in range(6)]
    for number in (1, 2, 4, 5):  # Two of these repeat the frame before.
        pictures[number].paste((220, 200, 40), (17, 9, 40 + number // 3 * 9, 30))
    frames = [(picture, (2 * number, 2 * number + 2)) for number, picture in enumerate(pictures)]
    form = FORMATS[suffix]
    body = form.encode(frames[:3]) + form.encode(frames[3:])
    path = tmp_path / f"joined{suffix}"
    path.write_bytes(form.head((65, 37), len(body)) + body + form.tail)
    found = frames_of(path)
    assert sum(duration for _, duration in found) == 200
    for (shown, _), wanted in zip(found, pictures, strict=True):
        assert np.abs(np.asarray(shown, int) - np.asarray(wanted)).mean() < tolerance / 2


def test_a_film_shows_its_part_of_the_replay_and_is_the_same_however_it_is_shared(
    walk, hellcast, threads
):
    line = f"film {walk} one.webp --from 0.5 --to 9 --size 64x36 --fps 5 --jobs 1"
    assert hellcast(line)[:2] == (0, "one.webp: 0.5 to 2.5 s of the replay, 64x36, 0.0 MB\n")
    film(walk, "two.WEBP", start=0.5, executor=threads, **SMALL)
    assert Path("one.webp").read_bytes() == Path("two.WEBP").read_bytes()
    frames = frames_of("one.webp")
    assert [(image.size, duration) for image, duration in frames] == [((64, 36), 200)] * 10
    games = list(read_replay(walk))
    last = np.asarray(frames[-1][0], int)
    errors = {tick: np.abs(last - games[tick].render(64, 36)).mean() for tick in (30, 90, 138)}
    assert min(errors, key=errors.get) == 138


def test_the_map_has_each_body_in_its_place_and_colour(walk, threads):
    film(walk, "map.gif", end=0.1, size=(640, 360), map=True, fps=5, executor=threads)
    image = frames_of("map.gif")[0][0]
    panel = layout_of((640, 360), has_map=True).map
    cell = cell_pixels(next(read_replay(walk))._level, panel)

    def colour_at(x, y, nudge=0):
        across = panel.left + panel.width / 2 + (x - 10) * cell
        return image.getpixel((across, panel.top + panel.height / 2 + (y - 4.5) * cell + nudge))

    assert colour_at(1.5, 4.5) == pytest.approx(inks.WHITE, abs=4)
    assert colour_at(1.5, 7.5) == pytest.approx(inks.FLOORS[0], abs=4)
    assert colour_at(15.5, 3.5) == pytest.approx(inks.shaded("sight"), abs=4)
    assert colour_at(18.8, 1.5) == pytest.approx(inks.STATES["dormant"], abs=24)


def test_a_film_goes_through_every_level_and_holds_each_ending(two_levels, threads):
    replay, exit_tick = two_levels
    shots = shots_of(replay)
    assert list(dict.fromkeys((name, shot.ending) for name, shot in shots)) == [
        ("First", ""),
        ("First", "Reached the exit"),
        ("Second", ""),
    ]
    assert [shot.shown[0] for _, shot in shots[1:]] == [shot.shown[1] for _, shot in shots[:-1]]
    assert shots[-1][1].shown[1] == pytest.approx(exit_tick + 90 + 30, abs=2)
    film(replay, "two.gif", map=True, executor=threads, **SMALL)
    assert 1500 in [duration for _, duration in frames_of("two.gif")]


def test_the_death_in_a_first_release_s_replay_turns_to_its_killer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shots = [shot for _, shot in shots_of(GOLDEN / "last-stand.replay", start=12)]
    assert shots[-1].ending == "Killed by Minotaur"
    assert [shot.last_look for shot in shots[-13:]] == pytest.approx([n / 12 for n in range(13)])


def test_the_map_of_a_large_level_follows_the_player_or_the_chosen_enemy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record("long.replay", (draw(hall(80, 5, (20, 2)), enemies=[enemy("imp", (60.5, 2.5))]), 200))
    shots = [shot for _, shot in shots_of("long.replay")]
    places = [shot.centre[0] for shot in shots]
    assert places == sorted(places)
    assert places[0] == 20.5 < places[-1] - 3
    assert {shot.subject for shot in shots} == {None}
    chosen = shots_of("long.replay", enemy=0)[0][1]
    assert (chosen.subject, chosen.sentence[:14]) == (0, "Standing still")
    assert abs(chosen.centre[0] - 60.5) < 6


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("walk.replay old.mp4", "end its name with .webp or .gif"),
        ("old.gif old.gif", "one of the files to be read"),
        ("gone.replay old.gif", "No such file"),
        ("duel.toml old.gif", "is not a Hellcast replay"),
        ("spoilt.replay old.gif", "cannot be opened"),
        ("walk.replay old.gif --from 3", "lasts 2.5 s"),
        ("walk.replay old.gif --from 2 --to 1", "has no length"),
        ("walk.replay old.gif --size 9000x100", "from 32 to 3840"),
        ("walk.replay old.gif --size wide", "such as 1280x720"),
        ("walk.replay old.gif --map --enemy 1", "from 0 to 0"),
        ("walk.replay old.gif --enemy 0", "add --map"),
    ],
)
def test_bad_input_is_refused_before_any_work(line, complaint, walk, hellcast, monkeypatch):
    monkeypatch.setattr(runner, "run_jobs", None)
    *whole, last = gzip.decompress(Path(walk).read_bytes()).splitlines(keepends=True)
    spoilt = last.replace(b'"type_id":"imp"', b'"type_id":"ump"')
    Path("spoilt.replay").write_bytes(gzip.compress(b"".join([*whole, spoilt])))
    Path("old.gif").write_text("old")
    code, _, errors = hellcast(f"film {line}")
    assert (code, Path("old.gif").read_text()) == (2, "old")
    assert complaint in errors


@pytest.mark.parametrize("failure", [Footage(error="lost"), KeyboardInterrupt()])
def test_a_film_that_fails_part_way_leaves_only_the_old_file(failure, walk, threads, monkeypatch):
    def play(_, clip):
        if clip.shots[0].position == 0:
            return Footage(b"frames")
        if isinstance(failure, BaseException):
            raise failure
        return failure

    monkeypatch.setattr(ClipRunner, "play", play)
    Path("old.gif").write_text("old")
    with pytest.raises((HellcastError, KeyboardInterrupt)):
        film(walk, "old.gif", executor=threads)
    assert sorted(path.name for path in Path().iterdir()) == ["old.gif", walk]
    assert Path("old.gif").read_text() == "old"


def test_each_game_of_a_replay_is_as_it_was_and_independent(file):
    file("fight.toml", level_text(hall(), enemies=[enemy("imp", (5.5, 4.5), "aware")]))
    game = Game("fight.toml")
    commands = [Command(turn=0.25, fire=tick == 3) for tick in range(12)]
    states = [game.state()]
    for command in commands:
        game.step(command)
        states.append(game.state())
    game.save_replay("fight.replay")

    games = []
    for number, recorded in enumerate(read_replay("fight.replay")):
        assert recorded.state() == states[number]
        games.append(recorded)
        if number == 2:
            recorded.step(Command(forward=1))
    assert [one.next_command for one in games] == [*commands, None]
    assert [one.state() for one in games[3:]] == states[3:]
    assert games[2].state()["player"]["x"] > 1.5
    twin = pickle.loads(pickle.dumps(games[5].copy()))
    twin.step(commands[5])
    assert (twin.state(), games[5].state()) == (states[6], states[5])


def test_a_replay_of_two_levels_is_read_whole_and_saved_from_any_moment(two_levels, hellcast):
    replay, exit_tick = two_levels
    games = list(read_replay(replay))
    before, after = games[exit_tick : exit_tick + 2]
    assert len(games) == exit_tick + 32
    assert (before.level_name, before.outcome, before.next_command) == ("First", "exit", None)
    assert (after.level_name, after.state()["tick"]) == ("Second", 0)
    assert before.replay_seconds == after.replay_seconds == pytest.approx(exit_tick / 60)

    branch = games[exit_tick + 11]
    branch.step(Command(turn=1))
    branch.save_replay("branch.replay")
    assert hellcast("replay branch.replay --verify")[0] == 0
    again = list(read_replay("branch.replay"))
    assert (len(again), again[-1].state()) == (exit_tick + 13, branch.state())


MOD = """
from hellcast import Task

class Drift(Task):
    name = "drift"

    def run(self, me):
        me.walk_toward((%s, 4.5))
"""


def test_a_replay_needs_its_mod_and_says_when_given_another(file, hellcast):
    file("east.py", MOD % 18)
    file("west.py", MOD % 1)
    types = {"drifter": {"base": "imp", "tasks": {"drift": 1}}}
    file(
        "drift.toml",
        level_text(hall(), types=types, enemies=[enemy("drifter", (9.5, 4.5), "aware")]),
    )
    hellcast("sim drift.toml --mod east.py --seconds 1 --record drift.replay")
    with pytest.raises(HellcastError, match="needs a mod's task"):
        read_replay("drift.replay")
    assert list(read_replay("drift.replay", ["east.py"]))[-1].state()["enemies"][0]["x"] > 9.5
    with pytest.warns(UserWarning, match="does not match at 1.0 s"):
        list(read_replay("drift.replay", ["west.py"]))
    code, _, errors = hellcast("film drift.replay d.gif --mod west.py --to 0.1 --size 64x36 --map")
    assert (code, len(frames_of("d.gif"))) == (0, 2)
    assert "does not match at 1.0 s" in errors
