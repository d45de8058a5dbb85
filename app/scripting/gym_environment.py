"""The Gymnasium environment. Its arguments, actions and rewards are promised to users."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from app.model.errors import HellcastError
from app.scripting import arguments
from app.scripting.arguments import File
from app.scripting.command import Command
from app.scripting.features import FEATURES as FEATURES
from app.scripting.features import features_of
from app.scripting.game import MAX_SIDE, Game
from core.base.clock import TICK, TICKS_PER_SECOND, ticks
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


class HellcastEnv(gymnasium.Env[Observation, np.int64]):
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
        self._skip = arguments.whole("frame_skip", frame_skip, 1, 600)
        if seconds is not None and not 0 < seconds < 10**7:
            raise HellcastError(f"seconds is {seconds}; give the length of an episode, above 0")
        self._last_tick = ticks(seconds or self._scenario.seconds)
        self._pixels = (
            arguments.one_of("observation", observation, ("pixels", "features")) == "pixels"
        )
        width, height = self._size = [arguments.whole("size", side, 1, MAX_SIDE) for side in size]
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": TICKS_PER_SECOND / self._skip}
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = (
            spaces.Box(0, 255, (height, width, 3), np.uint8)
            if self._pixels
            else spaces.Box(-1, 1, (len(FEATURES),), np.float32)
        )

    @property
    def game(self) -> Game:
        """This episode's, for `save_replay` and the rest."""
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._game = self._game._afresh(int(self.np_random.integers(2**31)))
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        command = _COMMANDS[arguments.whole("the action", action, 0, len(ACTIONS) - 1)]
        game, scenario, reward = self._game, self._scenario, 0.0
        for _ in range(self._skip):
            if game.outcome == "playing" and game._world.tick < self._last_tick:
                reward += scenario.second * TICK
                for event in game.step(command):
                    reward += scenario.rewards.get(event["kind"], 0.0) * event.get("damage", 1)
        over = game.outcome != "playing"
        late = not over and game._world.tick >= self._last_tick
        return self._observe(), reward, over, late, self._info()

    def render(self) -> Any:
        return self._game.render() if self.render_mode else None

    def _observe(self) -> Observation:
        game = self._game
        return (
            game.render(*self._size) if self._pixels else features_of(game._world, game.observe())
        )

    def _info(self) -> dict[str, Any]:
        world = self._game._world
        return {"kills": world.tally.kills, "hp": world.player.kit.hp, "tick": world.tick}
