"""Defines small tasks for a learning agent, each with its own rewards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.base.clock import TICK
from core.events import Event


@dataclass(frozen=True)
class Scenario:
    file: Path | None  # It is None where the user chooses the level.
    seconds: float  # An episode lasts no longer than this.
    rewards: dict[str, float]  # Each is given for an event of its kind, or a point of its damage.
    second: float = 0.0  # This is the reward for each second that passes.

    def reward_for(self, events: Iterable[Event]) -> float:
        """Return the reward for one tick, in which these events happened."""
        reward = self.second * TICK
        for event in events:
            details: Mapping[str, Any] = event
            reward += self.rewards.get(event["kind"], 0.0) * details.get("damage", 1)
        return reward


_HERE = Path(__file__).parent
ANY_LEVEL = Scenario(
    None, 400, {"enemy_died": 1, "player_hit": -0.2, "exit": 10, "player_died": -5}
)
SCENARIOS = {
    "shoot": Scenario(_HERE / "shoot.toml", 10, {"enemy_died": 1, "shot": -0.02}),
    "dodge": Scenario(_HERE / "dodge.toml", 20, {"player_hit": -0.5}, second=0.25),
    "find_the_way": Scenario(_HERE / "find_the_way.toml", 40, {"exit": 5}, second=-0.1),
    "survive": Scenario(
        _HERE / "survive.toml", 60, {"enemy_died": 0.1, "player_died": -1}, second=0.1
    ),
}
