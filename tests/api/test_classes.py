"""A trial ranks a class's agents, sweeps a number, and writes what a teacher hands on."""

import csv
import json
import re
import shutil
import threading
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest
from PIL import Image

from app.model.errors import HellcastError
from app.scripting import agent_host, clock
from app.scripting.source import Source
from app.trials import api
from app.trials.entrants import Entrant, read_entrants
from app.trials.job import RUNS, Job, Result
from app.trials.picture import style
from app.trials.plan import Trial
from app.trials.report import report
from app.trials.scheduler import run_jobs
from hellcast import Game, trial
from tests.app.commands.conftest import trace
from tests.drawn import drawn_level, enemy, level_text
from tests.test_manual import DOCS, blocks

WALK = "from hellcast import Command\ndef act(seen):\n    {}\n    return Command(forward=1)\n"
DEADLY = level_text(
    "#######\n#@....X\n#######",
    enemies=[enemy("imp", (2.5, 1.5), "aware")],
    types={"imp": {"hp": 99, "damage": 10}},
)


class AtOnce(Executor):
    """Plays each job as it is submitted, which saves starting a worker."""

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def test_a_class_is_ranked_and_each_fault_costs_only_its_owner(file, hellcast):
    file("l.toml", level_text("####\n#@.X\n####"))
    for folder in ("al", "bo"):
        Path(folder).mkdir()
    file("al/a.py", WALK.format("__import__('time').sleep(2.9)"))
    file("bo/a.py", WALK.format("pass"))
    file("=c.py", "import nothing_of_the_kind")
    Path("d.py").write_bytes(WALK.encode("utf-16"))
    options = "--seeds 1 --jobs 1 --budget 0.4 --csv r.csv --summary-csv s.csv --keep lost"
    code, output, _ = hellcast(f"trial --agent al/a.py bo/a.py l.toml --agent =c.py d.py {options}")
    assert code == 0
    assert [line.split()[:3] for line in output.splitlines()[2:4]] == [
        ["1", "bo/a.py", "1"],
        ["2", "al/a.py", "0"],
    ]
    errors = {row["agent"]: row["error"] for row in rows_of("r.csv")}
    assert errors["al/a.py"] == "al/a.py: the agent used up its budget of 0.4 s"
    assert "ModuleNotFoundError" in errors["'=c.py"] and "UTF-8" in errors["d.py"]
    assert [row["rank"] for row in rows_of("s.csv")] == ["1", "2", "2", "2"]
    assert Path("lost/al_a/normal-0.replay").exists()


def test_agents_come_from_folders_and_patterns_once_each(file):
    Path("in[1]").mkdir()
    for name in ("b.py", "a.py", "._a.py", "notes.txt"):
        file(f"in[1]/{name}", "")
    entrants = read_entrants(["in[1]", "./in[1]/a.py", "*/b.py"])
    assert [one.source.path for one in entrants] == [Path("in[1]/a.py"), Path("in[1]/b.py")]


def test_the_ranking_goes_by_wins_then_errors_then_time_and_equals_share_a_rank():
    results = {
        "crashes": [Result("error", error="no")] * 2,
        "stands": [Result("timeout")] * 2,
        "lucky": [Result("exit", 1), Result("timeout")],
        "slow": [Result("exit", 9)] * 2,
        "quick": [Result("exit", 5)] * 2,
        "its twin": [Result("exit", 5)] * 2,
    }
    entrants = [Entrant(Source(name.encode(), "")) for name in results]
    played = Trial(drawn_level("@.X"), Job("", 1), range(2), entrants=entrants)
    finished = {index: results[job.agent.name][job.seed] for index, job in enumerate(played)}
    found = report(played, finished)
    expected = {"quick": 1, "its twin": 1, "slow": 3, "lucky": 4, "stands": 5, "crashes": 6}
    for rows in (found["ranking"], found["summary"]):
        assert [(row["agent"], row["rank"]) for row in rows] == list(expected.items())


def test_the_budget_adds_up_over_ticks_but_not_over_hellcast_s_own_work(file, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock.time, "perf_counter", lambda: now[0])

    def act(seen):
        now[0] += 1
        with clock.off_the_clock():
            now[0] += 30
        return agent_host.Command()

    host = agent_host._Host()
    host._act = act
    host._budget = 2.5
    seen = Game(file("l.toml", 'map = "@.X"')).observe()
    host._drawings = dict(seen)
    answers = [host.answer(dict(seen)) for _ in range(3)]
    assert ["budget of 2.5 s" in str(answer) for answer in answers] == [False, False, True]


def test_a_sweep_says_who_killed_and_where_as_sim_does_and_draws_it(file, hellcast):
    how = {"seeds": 1, "seconds": 3, "sweep": "Imp.damage=1, 10,10", "executor": AtOnce()}
    found = trial(
        file("l.toml", DEADLY), tune="0.1:imp.pain_chance=0", png="m.png", csv="r.csv", **how
    )
    assert [(row["sweep"], row["deaths"]) for row in found["summary"]] == [(1, 0), (10, 1)]
    lived, died = found["runs"]
    assert (lived["died_at"], lived["killed_by"], lived["agent"]) == (None, None, None)
    last = trace(hellcast, "sim l.toml --skill human --tune 0.1:imp.pain_chance=0 --every 999")[-1]
    assert (died["died_at"], died["killed_by"]) == ([last["player"][k] for k in "xy"], "imp")
    assert float(rows_of("r.csv")[1]["died_at_x"]) == died["died_at"][0]
    with Image.open("m.png") as picture:
        maps = picture.crop((0, 230, picture.width, picture.height - 120))
        colours = {colour for _, colour in maps.getcolors(10**6)}
    assert {style.DAMAGE_RAMP[-1], (255, 255, 255)} <= colours  # The worst cell, and the death.


def test_a_tuning_and_a_pack_work_as_in_sim(file):
    Path("pack").mkdir()
    file("pack/pack.toml", 'name = "P"\nlevels = ["l.toml"]')
    file("pack/l.toml", DEADLY)
    how = {"pack": "pack", "seeds": 1, "seconds": 3, "executor": AtOnce()}
    assert trial(1, **how)["runs"][0]["outcome"] == "dead"
    assert trial(1, tune=["0:imp.damage=1"], **how)["runs"][0]["outcome"] != "dead"


def test_a_weapon_can_be_swept_too(file):
    how = {"seeds": 1, "seconds": 1, "god": True, "skill": "perfect", "executor": AtOnce()}
    found = trial(file("l.toml", DEADLY), sweep="pistol.damage=1,99", **how)
    assert [run["kills"] for run in found["runs"]] == [0, 1]


def test_a_swept_value_may_be_a_list_or_nothing(file):
    how = {"seeds": 1, "seconds": 0, "executor": AtOnce()}
    found = trial(file("l.toml", DEADLY), sweep='imp.traits=["flies","contact"],[]', **how)
    assert [row["sweep"] for row in found["summary"]] == [["flies", "contact"], []]
    found = trial("l.toml", sweep="imp.tasks.flee=50,", **how)
    assert [row["sweep"] for row in found["summary"]] == [50, ""]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("trial duel.toml --agent a.py gone.py", "gone.py: No such file"),
        ("trial duel.toml --agent none/*.py", "no file matches"),
        ("trial --agent a.py a.py", "needs a LEVEL"),
        ("trial duel.toml --budget 1", "give an --agent"),
        ("trial duel.toml --sweep imp.speed", "TYPE.KEY=VALUES"),
        ("trial duel.toml --sweep imp.speed=1,fast", "imp.speed=fast"),
        ("trial duel.toml --sweep pistol.damage=1,-1", "pistol.damage=-1"),
        ("trial duel.toml --sweep impp.speed=1", "impp"),
        ("trial duel.toml --sweep imp.speed=1 --sweep imp.hp=1", "one key"),
        ("trial duel.toml --sweep imp.speed=1,2 --tune 0:imp.speed=3", "undo the sweep"),
        ("trial duel.toml --tune 1:imp.sped=3", "sped"),
        ("trial duel.toml --png a.py/map.png", "Cannot write"),
        ("trial duel.toml --keep a.py/lost", "Cannot write"),
        ("trial duel.toml --csv a.py", "name of a program"),
        ("trial 1 --endless --png m.png", "--seeds 1"),
        ("sim duel.toml --agent a.py --agent b.py", "only one --agent"),
        ("play --agent a.py --agent b.py", "only one --agent"),
    ],
)
def test_bad_input_is_refused_before_any_run(file, hellcast, monkeypatch, line, words):
    monkeypatch.setattr("app.commands.trial.run_trial", pytest.fail)
    file("a.py", "")
    code, output, errors = hellcast(line)
    assert (code, output) == (2, "") and words in errors


def test_a_trial_that_is_cut_short_still_writes_what_it_has(file, monkeypatch):
    def one_run(*_):
        yield 0, Result("exit", 2.0)
        raise KeyboardInterrupt

    monkeypatch.setattr(api, "run_trial", one_run)
    with pytest.raises(KeyboardInterrupt):
        trial(file("l.toml", DEADLY), csv="r.csv", png="m.png")
    assert len(rows_of("r.csv")) == 1 and Path("m.png").exists()


def test_a_file_that_fails_at_the_end_costs_neither_the_others_nor_the_report(
    file, hellcast, monkeypatch
):
    def one_run(*_):
        file("gone", "now a file")
        yield 0, Result("exit", 2.0)

    monkeypatch.setattr("app.commands.trial.run_trial", one_run)
    code, output, errors = hellcast("trial duel.toml --json --csv gone/r.csv --summary-csv s.csv")
    assert code == 2 and "Could not write" in errors
    assert len(json.loads(output)["runs"]) == len(rows_of("s.csv")) == 1


def test_a_stop_keeps_the_results_that_were_waiting():
    stop = threading.Event()
    results = run_jobs(RUNS, [Job("", 0, forfeit="no")] * 3, None, AtOnce(), stop)
    next(results)
    stop.set()
    assert [index for index, _ in results] == [1, 2]


def test_the_function_refuses_an_empty_class():
    with pytest.raises(HellcastError, match="0 agents"):
        trial(1, agent=[])


def test_the_teacher_s_guide_s_trials_run(file, hellcast, monkeypatch):
    """Each is given no game time, so that no agent's process has to start."""
    monkeypatch.setattr(
        "app.commands.trial.run_trial", lambda played, _: api.run_trial(played, None, AtOnce())
    )
    shutil.copytree(DOCS.parent / "examples/homework", "examples/homework")
    Path("class").mkdir()
    for name in ("class/ada.py", "class/ben.py"):
        file(name, WALK.format("pass"))
    commands = "".join(text for _, text in blocks("classes.md", "sh"))
    lines = re.findall(r"^hellcast (trial .*)", commands, re.M)
    lines += [f"trial 1 {more}" for more in re.findall(r"\| `(--sweep .*)` \|", guide())]
    for line in lines:
        assert hellcast(f"{line} --seeds 1 --seconds 0")[0] == 0, line
    assert Path(re.search(r"hellcast replay (\S+)", guide())[1]).exists()


def guide():
    return (DOCS / "classes.md").read_text("utf-8")
