"""Learns the `shoot` scenario by the cross-entropy method, and saves the weights for policy.py.

Each round tries many policies, and moves toward the best few. It needs the gym extra.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from policy import FRAME_SKIP, SHAPE, WEIGHTS_FILE, choose

from hellcast.gym import ACTIONS

TRIED = 30  # Each round tries this many policies.
KEPT = 6  # It moves toward this many, the best.
TEST_EPISODES = 20  # The score is the mean of this many episodes, on seeds that no round uses.

env = gymnasium.make(
    "hellcast.gym:Hellcast-v0", level="shoot", observation="features", frame_skip=FRAME_SKIP
)
rng = np.random.default_rng(0)


def episode(weights: Any, seed: int) -> float:
    """Play one episode, and return its total reward."""
    observation, _ = env.reset(seed=seed)
    total = 0.0
    while True:
        action = list(ACTIONS).index(choose(weights, observation))
        observation, reward, ended, out_of_time, _ = env.step(action)
        total += float(reward)
        if ended or out_of_time:
            return total


def learn(rounds: int) -> Any:
    """Improve the policy for this many rounds, and return its weights."""
    mean = np.zeros(SHAPE)
    spread = np.ones(SHAPE)
    for number in range(1, rounds + 1):
        tried = rng.normal(mean, spread, (TRIED, *SHAPE))
        rewards = [episode(weights, number) for weights in tried]
        best = tried[np.argsort(rewards)[-KEPT:]]
        mean = best.mean(axis=0)
        spread = best.std(axis=0) + 0.5 / number  # The extra keeps it from settling early.
        print(f"round {number} of {rounds}: mean reward {np.mean(rewards):.2f}", flush=True)
    return mean


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    learnt = learn(parser.parse_args().rounds)
    np.save(WEIGHTS_FILE, learnt)
    score = np.mean([episode(learnt, 10**6 + seed) for seed in range(TEST_EPISODES)])
    print(f"Saved {WEIGHTS_FILE}. On new seeds its mean reward is {score:.2f}, of at most 5.")
