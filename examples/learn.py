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
TRIED = 30  # Each round tries this many policies.
KEPT = 6  # It moves toward this many, the best.
TEST_EPISODES = 20  # A score is the mean of this many episodes, on seeds that no round uses.

env = gymnasium.make("hellcast.gym:Hellcast-v0", level="shoot", observation="features")
rng = np.random.default_rng(0)


def choose(weights: Any, features: Any) -> int:
    """Return the action that the policy rates highest, or a random one if there are no weights."""
    if weights is None:
        return CHOICES[rng.integers(len(CHOICES))]
    seen, bearing, nearness = features[INPUTS]
    inputs = np.array([seen, bearing, nearness, abs(bearing), 1])
    return CHOICES[int((weights @ inputs).argmax())]


def episode(weights: Any, seed: int) -> float:
    """Play one episode, and return its total reward."""
    features, _ = env.reset(seed=seed)
    total = 0.0
    while True:
        features, reward, ended, out_of_time, _ = env.step(choose(weights, features))
        total += float(reward)
        if ended or out_of_time:
            return total


def score(weights: Any) -> float:
    return float(np.mean([episode(weights, 10**6 + seed) for seed in range(TEST_EPISODES)]))


def learn(seconds: float) -> Any:
    """Improve the policy for this long, and return its weights."""
    mean = np.zeros((len(CHOICES), len(INPUTS) + 2))
    spread = np.ones_like(mean)
    end = time.monotonic() + seconds
    round_number = 0
    while time.monotonic() < end:
        round_number += 1
        tried = rng.normal(mean, spread, (TRIED, *mean.shape))
        rewards = [episode(weights, round_number) for weights in tried]
        best = tried[np.argsort(rewards)[-KEPT:]]
        mean = best.mean(axis=0)
        spread = best.std(axis=0) + 0.5 / round_number  # The extra keeps it from settling early.
        print(f"round {round_number}: {np.mean(rewards):.2f}")
    return mean


if __name__ == "__main__":
    learnt = learn(float(sys.argv[1]) if sys.argv[1:] else 60)
    print(f"chance {score(None):.2f}, learnt {score(learnt):.2f}, of at most 5")
