"""Plays the policy that learn.py has trained: `hellcast play --level shoot --agent policy.py`.

The policy is one matrix, which gives each action a rating. It needs the gym extra.
"""

from functools import cache
from typing import Any

import numpy as np

from hellcast import Command, Seen
from hellcast.gym import ACTIONS, FEATURES, features

WEIGHTS_FILE = "weights.npy"  # It is in the folder that you run the commands from.
FRAME_SKIP = 4  # In training each action lasted this many ticks, so it must do so in play too.
INPUTS = [FEATURES.index(name) for name in ("enemy_seen", "enemy_bearing", "enemy_nearness")]
CHOICES = ["turn-left", "turn-right", "fire"]
SHAPE = len(CHOICES), len(INPUTS) + 2  # `choose` adds two inputs of its own.

action = "wait"


def choose(weights: Any, observation: Any) -> str:
    """Return the name of the action that the policy rates highest."""
    is_seen, bearing, nearness = observation[INPUTS]
    bearing *= 5  # A target is only a few degrees wide, so small bearings must count for much.
    inputs = np.array([is_seen, bearing, nearness, abs(bearing), 1])
    return CHOICES[int((weights @ inputs).argmax())]


@cache
def learnt_weights() -> Any:
    return np.load(WEIGHTS_FILE)


def act(seen: Seen) -> Command:
    global action
    if seen["tick"] % FRAME_SKIP == 0:
        action = choose(learnt_weights(), features(seen))
    return ACTIONS[action]
