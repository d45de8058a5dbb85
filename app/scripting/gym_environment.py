"""Defines the Gymnasium environment. Its arguments, actions and rewards are promised to users."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from app.model.errors import HellcastError
from app.scripting import arguments
from app.scripting.arguments import File
from app.scripting.command import Command, for_rules
from app.scripting.features import FEATURES as FEATURES
from app.scripting.features import features as features
from app.scripting.game import MAX_SIDE, Game
from core.base.clock import TICKS_PER_SECOND, ticks
from levels.scenarios import ANY_LEVEL, SCENARIOS

ACTIONS = {
    "wait": Command(),
    "forward": Command(forward=1),
    "back": Command(forward=-1),
    "turn-left": Command(turn=-1),
    "turn-right": Command(turn=1),
    "strafe-left": Command(strafe=-1),
    "strafe-right": Command(strafe=1),
    "fire": Command(fire=True),
    "use": Command(use=True),
}
_COMMANDS = tuple(ACTIONS.values())
Observation = NDArray[Any]

MOST_FRAME_SKIP = 600  # One step may last this many ticks.
MOST_SECONDS = 10**7  # An episode must be shorter than this.


class HellcastEnv(gymnasium.Env[Observation, np.int64]):
    """Offers one level or scenario as episodes, with the nine actions of `ACTIONS`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND // 4}  # noqa: RUF012

    def __init__(
        self,
        level: int | File = 1,
        *,
        observation: str = "pixels",
        size: tuple[int, int] = (84, 84),
        frame_skip: int = 4,
        difficulty: str = "normal",
        seconds: float | None = None,
        mods: Iterable[File] = (),
        render_mode: str | None = None,
    ) -> None:
        """`level` may also name a scenario. `size` is the pixels' width and height."""
        self._scenario = SCENARIOS.get(str(level), ANY_LEVEL)
        self._game = Game(self._scenario.file or level, difficulty=difficulty, mods=mods)
        self._frame_skip = arguments.whole("frame_skip", frame_skip, 1, MOST_FRAME_SKIP)
        if seconds is None:
            seconds = self._scenario.seconds
        elif not 0 < seconds < MOST_SECONDS:
            raise HellcastError(f"seconds is {seconds}; give the length of an episode, above 0")
        self._last_tick = ticks(float(seconds))
        observation = arguments.one_of("observation", observation, ("pixels", "features"))
        self._observes_pixels = observation == "pixels"
        width, height = size
        self._width = arguments.whole("size", width, 1, MAX_SIDE)
        self._height = arguments.whole("size", height, 1, MAX_SIDE)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": TICKS_PER_SECOND / self._frame_skip}
        self.action_space = spaces.Discrete(len(ACTIONS))
        if self._observes_pixels:
            self.observation_space = spaces.Box(0, 255, (self._height, self._width, 3), np.uint8)
        else:
            self.observation_space = spaces.Box(-1, 1, (len(FEATURES),), np.float32)

    @property
    def game(self) -> Game:
        """This is the current episode's game, which can save a replay."""
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(2**31))
        self._game = self._game._restarted(game_seed)
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        command = for_rules(_COMMANDS[arguments.whole("the action", action, 0, len(ACTIONS) - 1)])
        reward = 0.0
        for _ in range(self._frame_skip):
            if self._has_ended() or self._is_out_of_time():
                break
            self._game._play(command)
            reward += self._scenario.reward_for(self._game._world.events)
        terminated = self._has_ended()
        truncated = not terminated and self._is_out_of_time()
        return self._observe(), reward, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._game.render() if self.render_mode else None

    def _has_ended(self) -> bool:
        return self._game.outcome != "playing"

    def _is_out_of_time(self) -> bool:
        return self._game._world.tick >= self._last_tick

    def _observe(self) -> Observation:
        if self._observes_pixels:
            return self._game.render(self._width, self._height)
        return features(self._game.observe())

    def _info(self) -> dict[str, Any]:
        world = self._game._world
        return {"kills": world.tally.kills, "hp": world.player.kit.hp, "tick": world.tick}
