"""Learns the `shoot` scenario by the cross-entropy method: `python examples/learn.py [SECONDS]`.

The policy is one matrix. Each round tries many, and moves toward the best few.
It needs the gym extra.
"""

import sys
import time
from typing import Any

import gymnasium
import numpy as np

from hellcast.gym import ACTIONS, FEATURES

INPUTS = [FEATURES.index(name) for name in ("enemy_seen", "enemy_bearing", "enemy_nearness")]
CHOICES = [list(ACTIONS).index(name) for name in ("turn-left", "turn-right", "fire")]
TRIED, KEPT, TEST_EPISODES = 30, 6, 20

env = gymnasium.make("hellcast.gym:Hellcast-v0", level="shoot", observation="features")
dice = np.random.default_rng(0)


def episode(weights: Any, seed: int) -> float:
    """With no weights, it acts at random."""
    (features, _), total, over = env.reset(seed=seed), 0.0, False
    while not over:
        inputs = np.append(features[INPUTS], [abs(features[INPUTS[1]]), 1])
        choice = dice.integers(len(CHOICES)) if weights is None else (weights @ inputs).argmax()
        features, reward, ended, out_of_time, _ = env.step(CHOICES[choice])
        total, over = total + float(reward), ended or out_of_time
    return total


def score(weights: Any) -> float:
    return float(np.mean([episode(weights, 10**6 + seed) for seed in range(TEST_EPISODES)]))


def learn(seconds: float) -> Any:
    mean = np.zeros((len(CHOICES), len(INPUTS) + 2))
    spread, end, round_number = np.ones_like(mean), time.monotonic() + seconds, 0
    while time.monotonic() < end:
        tried, round_number = dice.normal(mean, spread, (TRIED, *mean.shape)), round_number + 1
        rewards = [episode(weights, round_number) for weights in tried]
        best = tried[np.argsort(rewards)[-KEPT:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.5 / round_number
        print(f"round {round_number}: {np.mean(rewards):.2f}")
    return mean


if __name__ == "__main__":
    learnt = learn(float(sys.argv[1]) if sys.argv[1:] else 60)
    print(f"chance {score(None):.2f}, learnt {score(learnt):.2f}, of at most 5")
