import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hellcast import Game
from hellcast.gym import ACTIONS
from levels.reader import review_level
from levels.scenarios import SCENARIOS
from levels.toml.document import read_document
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


def test_the_learner_runs_a_round():
    learner = runpy.run_path(str(EXAMPLES / "learn.py"))
    assert learner["learn"](0.01).any()
