import json
import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hellcast import Command, Game, trial
from hellcast.gym import ACTIONS, FEATURES, features
from levels.reader import review_level
from levels.scenarios import SCENARIOS
from levels.toml.document import read_document
from tests.app.commands.conftest import trace
from tests.drawn import level_text
from tests.test_manual import blocks

NAME = "hellcast.gym:Hellcast-v0"
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("level", "observation"), [(1, "pixels"), *((s, "features") for s in SCENARIOS)]
)
@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasium_s_own_checks(level, observation):
    check_env(gymnasium.make(NAME, level=level, observation=observation).unwrapped)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_works_in_vector_environments(mode):
    envs = gymnasium.make_vec("Hellcast-v0", 2, mode, level="shoot", size=(32, 24), seconds=0.2)
    assert envs.reset(seed=1)[0].shape == (2, 24, 32, 3)
    assert [envs.step(np.array([1, 7]))[3].all() for _ in range(4)] == [False, False, True, False]
    envs.close()


def test_the_default_environment_can_be_pickled_in_the_middle_of_an_episode():
    env = gymnasium.make(NAME)
    env.reset(seed=0)
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(twin.step(1)[0], env.step(1)[0])


def test_each_scenario_is_a_sound_level_in_which_doing_nothing_earns_little():
    for name, scenario in SCENARIOS.items():
        assert review_level(read_document(scenario.file))[1] == []
        env, total, over = (
            gymnasium.make(NAME, level=name, observation="features", frame_skip=60),
            0,
            False,
        )
        env.reset(seed=0)
        while not over:
            _, reward, ended, late, _ = env.step(list(ACTIONS).index("wait"))
            total, over = total + reward, ended or late
        assert total < 1


def test_the_example_agent_finishes_level_1():
    act, game = runpy.run_path(str(EXAMPLES / "explorer.py"))["act"], Game(1)
    while game.outcome == "playing" and game.observe()["t"] < 400:
        game.step(act(game.observe()))
    assert game.outcome == "exit"


def test_the_homework_s_grader_marks_a_part_and_names_a_missing_file():
    grade = runpy.run_path(str(EXAMPLES / "homework" / "grade.py"))["grade"]
    grade.__globals__["PARTS"] = grade.__globals__["PARTS"][1:2]
    assert 20 < int(grade(str(EXAMPLES / "explorer.py"), 1, 0)) <= 25
    assert grade("gone.py", 1, 0).startswith("0 (gone.py: No such file")


@pytest.mark.parametrize("part", ["rooms", "ambush", "keys", "maze"])
def test_the_explorer_passes_each_part_of_the_homework_and_the_walker_only_the_first(part):
    def wins(source):
        agent = {}
        exec(source, agent)
        game = Game(EXAMPLES / "homework" / f"{part}.toml")
        while game.outcome == "playing" and (seen := game.observe())["t"] < 20:
            game.step(agent["act"](seen))
        return game.outcome == "exit"

    assert wins((EXAMPLES / "explorer.py").read_text("utf-8"))
    assert wins(dict(blocks("python.md", "python"))["walker.py"]) == (part == "rooms")
    assert part != "rooms" or not wins((EXAMPLES / "homework/starter.py").read_text("utf-8"))


def test_the_learner_s_policy_plays_as_an_agent_just_as_it_did_in_training(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    learner = runpy.run_path(str(EXAMPLES / "learn.py"))
    learner["learn"].__globals__.update(TRIED=2, KEPT=1)
    assert learner["learn"](1).any()

    turns_to_the_nearest_and_fires = [[0, -1, 0, 0, 0], [0, 1, 0, 0, 0.01], [0.4, 0, 0, 0, 0]]
    np.save("weights.npy", turns_to_the_nearest_and_fires)
    reward = learner["episode"](np.array(turns_to_the_nearest_and_fires), 3)
    seed = learner["env"].unwrapped.game._world.seed
    found = trial("shoot", agent=EXAMPLES / "policy.py", seeds=1, first_seed=seed, jobs=1)
    assert reward > 1
    assert (found["runs"][0]["reward"], found["runs"][0]["seconds"]) == (round(reward, 3), 10)


def test_features_are_worked_out_from_what_an_agent_is_sent(tmp_path):
    level = tmp_path / "room.toml"
    picture = "#######\n#.....#\n#@.i..X\n#.....#\n#.....#\n#######"
    level.write_text(level_text(picture, i="imp"))
    game = Game(level)
    game.step(Command(fire=True))
    seen = json.loads(json.dumps(game.observe()))
    named = dict(zip(FEATURES, features(seen).tolist(), strict=True))
    assert (seen["player"]["magazine"], named["ammo"]) == (10, pytest.approx(0.9))
    assert (named["exit_seen"], named["exit_bearing"], named["exit_nearness"]) == (1, 0, 0.75)
    cells = {0: 4.5, -90: 1.5, 90: 2.5, 180: 0.5, -45: 1.5 * 2**0.5}
    assert {turn: 12 * named[f"clear_{turn}"] for turn in cells} == pytest.approx(cells)


def test_a_scenario_opens_by_name_unless_a_file_has_that_name(hellcast, tmp_path):
    assert len(trace(hellcast, "sim shoot --seconds 0")[0]["enemies"]) == 5
    assert "needs a terminal" in hellcast("play --level find_the_way")[2]
    (tmp_path / "duel.toml").rename("shoot")
    assert len(trace(hellcast, "sim shoot --seconds 0")[0]["enemies"]) == 1


def test_a_scenario_ranks_agents_by_reward_and_puts_a_crash_last(hellcast, file):
    start = "from hellcast import Command\ndef act(seen): return "
    file("crash.py", start + "1 / 0")
    file("wasteful.py", start + "Command(fire=True, look=1)")
    line = "trial shoot --agent crash.py wasteful.py --seeds 1 --seconds 0.1 --jobs 1"
    table = hellcast(f"{line} --summary-csv ranks.csv")[1].splitlines()
    assert [row.split()[:3] for row in table[1:4]] == [
        ["#", "agent", "reward"],
        ["1", "wasteful.py", "-0.02"],
        ["2", "crash.py", "0.00"],
    ]
    assert Path("ranks.csv").read_text("utf-8").splitlines()[1].endswith(",-0.02")
