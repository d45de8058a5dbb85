import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hellcast import Game, trial
from hellcast.gym import ACTIONS
from levels.reader import review_level
from levels.scenarios import SCENARIOS
from levels.toml.document import read_document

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


def test_the_homework_marks_a_solution_above_the_starter():
    grade = runpy.run_path(str(EXAMPLES / "homework" / "grade.py"))["grade"]
    assert int(grade(str(EXAMPLES / "explorer.py"), 1, 0)) > 70
    found = trial(
        EXAMPLES / "homework/maze.toml", agent=EXAMPLES / "homework/starter.py", seeds=1, seconds=2
    )
    assert found["runs"][0]["outcome"] == "timeout"


def test_the_learner_runs_a_round():
    learner = runpy.run_path(str(EXAMPLES / "learn.py"))
    assert learner["learn"](0.01).any()
