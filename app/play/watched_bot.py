"""Lets the built-in bot play a game that someone is watching."""

from core.bot import Bot, Skill
from core.command import Command
from core.world import World


class WatchedBot:
    """Stands in for an agent. The watcher may rewind or load, and the bot then starts afresh."""

    def __init__(self, seed: int, skill: Skill) -> None:
        self._seed = seed
        self._skill = skill
        self._bot = Bot(seed, skill)
        self._next_tick: int | None = None

    def command(self, world: World) -> Command:
        # The bot's plans are timed in ticks, so they mean nothing at any other moment.
        if world.tick != self._next_tick:
            self._bot = Bot(self._seed, self._skill)
        self._next_tick = world.tick + 1
        return self._bot.command(world)

    def close(self) -> None:
        """Forget the world, as an agent does when the game goes on in another."""
        self._next_tick = None
