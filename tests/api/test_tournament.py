import csv
import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from app.tournaments import match, runner
from app.tournaments.match import MatchResult
from hellcast import HellcastError, tournament
from tests.drawn import hall, level_text

MOD = """
import itertools, os, random
from app.scripting import clock
from hellcast import Task
{top}
class Mind(Task):
    name = "mind"
    def run(self, me):
        {body}
"""
THROW = "me.face(me.target or me.at); me.throw()"
QUICK = {"type": "imp", "count": 1, "seeds": 1, "seconds": 5}
QUICK_FLAGS = "--type imp --count 1 --seeds 1 --seconds 5"


@pytest.fixture
def mod(file):
    def write(name, body="pass", top=""):
        Path(name).parent.mkdir(exist_ok=True)
        return file(name, MOD.format(body=body, top=top))

    return write


@pytest.fixture
def in_process(monkeypatch):
    """Play the matches here, one after another, as one worker would."""

    def run_jobs(kind, matches, *_):
        yield from enumerate(map(match.play, matches))

    monkeypatch.setattr(runner, "run_jobs", run_jobs)
    # A worker forgets every mod, but other tests' mods are still in use in this process.
    monkeypatch.setattr(match, "forget_mod_folders", lambda: None)


def records(found):
    return {
        row["mod"]: (row["wins"], row["draws"], row["losses"], row["faults"])
        for row in found["table"]
    }


def test_every_pair_meets_on_both_sides_and_the_best_comes_first(mod, in_process):
    mods = [mod("a/m.py"), mod("b/m.py"), mod("c/m.py", THROW)]
    found = tournament(mods, **QUICK)
    assert [(row["rank"], row["mod"], row["points"]) for row in found["table"]] == [
        (1, "c/m.py", 12),
        (2, "a/m.py", 2),
        (2, "b/m.py", 2),
    ]
    assert records(found)["a/m.py"] == (0, 2, 2, 0)
    assert len({(one["red"], one["blue"]) for one in found["matches"]}) == 6


def test_twins_do_equally_well(mod, in_process):
    found = tournament([mod("a.py", THROW), mod("b.py", THROW)], seeds=2, count=2)
    assert len(set(records(found).values())) == 1


def test_against_ranks_only_the_entries(mod, in_process):
    found = tournament([mod("a.py"), mod("b.py", THROW)], against=mod("rival.py"), **QUICK)
    assert records(found) == {"b.py": (2, 0, 0, 0), "a.py": (0, 2, 0, 0)}


def test_mods_share_no_state_with_a_rival_or_an_earlier_match(mod, file, in_process):
    file("tally.py", "ticks = []")
    body = "tally.ticks.append(me.time); assert len(tally.ticks) == round(60 * me.time)"
    found = tournament([mod(name, body, "import tally") for name in ("a.py", "b.py")], **QUICK)
    assert set(records(found).values()) == {(0, 2, 0, 0)}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (MOD.format(top="", body="1 / 0"), "bad.py:8: ZeroDivisionError"),
        (MOD.format(top="", body="exit()"), "bad.py:8: SystemExit"),
        (MOD.format(top="", body="me.memory['a'] = {1}"), "cannot be saved"),
        (MOD.format(top="import nowhere", body="pass"), "bad.py:4: ModuleNotFoundError"),
        (MOD.format(top="class Other(Task): pass", body="pass"), "2 tasks (Other, Mind)"),
        ("def (", "bad.py:1: SyntaxError"),
        ("", "it has no task"),
    ],
)
def test_a_fault_loses_from_either_side(text, error, mod, file, in_process):
    found = tournament([file("bad.py", text), mod("idle.py")], **QUICK)
    assert records(found) == {"idle.py": (2, 0, 0, 0), "bad.py": (0, 0, 2, 2)}
    assert error in found["table"][1]["error"]
    assert "in the task" not in found["table"][1]["error"]


def test_two_that_fault_together_both_lose(mod, in_process):
    Path("b.py").write_bytes(b"\xff\xfe#\0")
    assert set(records(tournament([mod("a.py", top="1 / 0"), "b.py"], **QUICK)).values()) == {
        (0, 0, 2, 2)
    }
    found = tournament([mod("a.py", "1 / 0"), mod("b.py", "1 / 0")], **QUICK)
    assert set(records(found).values()) == {(0, 0, 2, 2)}


def test_a_slow_thinker_runs_out_of_budget(mod, in_process, monkeypatch):
    class Clock:
        now = 0.0

        def perf_counter(self):
            return self.now

    monkeypatch.setattr("app.tournaments.referee.time", Clock())
    slow = mod("slow.py", "referee.time.now += 2.9", "from app.tournaments import referee")
    found = tournament([slow, mod("idle.py")], **QUICK)
    assert records(found) == {"idle.py": (2, 0, 0, 0), "slow.py": (0, 0, 2, 2)}
    assert "over its budget of 20 s" in found["table"][1]["error"]


def test_a_mod_that_ends_its_worker_is_blamed_on_either_side(mod):
    found = tournament([mod("a/m.py", "os._exit(0)"), mod("b/m.py")], jobs=1, **QUICK)
    assert records(found) == {"b/m.py": (2, 0, 0, 0), "a/m.py": (0, 0, 2, 2)}
    assert found["table"][1]["error"] == "a/m.py: the mod ended its process"


def test_a_hang_in_c_is_blamed_with_its_line(mod, in_process, monkeypatch):
    dump = '\x01\x02\x03\x04\x03\x04Timeout (0:00:06)!\n  File "b.py", line 8 in run\n'
    results = []

    def run_jobs(kind, matches, *_):
        results.extend(kind.lost(one, dump) if one.seconds else MatchResult() for one in matches)
        yield from enumerate(results[-2:])

    monkeypatch.setattr(runner, "run_jobs", run_jobs)
    first = tournament([mod("a.py"), mod("b.py")], **QUICK)["matches"][0]
    assert first["winner"] == "red"
    assert first["errors"] == {"blue": "b.py:8: the mod did not return within 3 s"}


def test_an_executor_gives_the_same_results(mod, request):
    body = "me.walk_toward((20 * random.random(), 14 * random.random())); " + THROW
    mods = [mod("a.py", body), mod("c.py", THROW)]
    with ThreadPoolExecutor(2) as executor:
        found = tournament(mods, executor=executor, **QUICK)
    request.getfixturevalue("in_process")
    assert found == tournament(mods, **QUICK)


def test_the_command_prints_a_table_a_csv_and_a_way_to_watch(hellcast, mod, in_process):
    mods = " ".join([mod("=[b]/m.py", THROW), mod("b/m.py"), mod("c.py", "1 / 0")])
    code, output, _ = hellcast(f"tournament {mods} {QUICK_FLAGS} --csv t.csv --keep kept")
    lines = output.splitlines()
    assert code == 0 and lines[1].split() == ["1", "=[b]/m.py", "12", "4", "0", "0", "0"]
    assert "c.py:8: ZeroDivisionError" in output
    rows = list(csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["mod"] for row in rows] == ["'=[b]/m.py", "b/m.py", "c.py"]
    assert len(list(Path("kept").iterdir())) == 6
    code, output, _ = hellcast(" ".join([*shlex.split(lines[-1])[1:], "--json"]))
    verdict = json.loads(output)
    assert (code, verdict["matches"], verdict["level"]) == (0, True, "_b_ v b")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.py", "two mods or more"),
        ("a.py nobody.py", "nobody.py: there is no such file"),
        ("a.py ./a.py", "named twice"),
        ("a.py b.py --type impp", 'did you mean "imp"'),
        ("a.py b.py --level broken.toml", "broken.toml"),
        ("a.py b.py --level small.toml --count 9", "there is room for"),
        ("a.py b.py --csv b.py", "one of the files to be read"),
        ("a.py b.py --csv c.py", "the name of a program"),
        ("a.py b.py --budget 0", "no time to think"),
        ("a.py b.py --keep a.py", "not a folder"),
        ("a.py b.py --mod a.py", "without --mod"),
        ("a.py b.py duel.toml small.toml broken.toml --seeds 100000", "over the limit"),
    ],
)
def test_bad_input_is_refused_before_any_match(arguments, message, hellcast, mod, monkeypatch):
    monkeypatch.delattr(runner, "run_jobs")
    mod("a.py")
    mod("b.py")
    Path("small.toml").write_text(level_text(hall(6, 6)))
    code, output, errors = hellcast(f"tournament {arguments}")
    assert (code, output) == (2, "") and message in errors


def test_python_gets_the_public_error(mod):
    with pytest.raises(HellcastError, match="count is 0"):
        tournament([mod("a.py"), mod("b.py")], count=0)
