"""Lends programs the built-in bot. Every public name here is promised to users."""

from dataclasses import dataclass, field, fields
from weakref import WeakKeyDictionary

from app.scripting import arguments
from app.scripting.command import Command
from app.scripting.game import Game
from core import bot as built_in


@dataclass
class _Memory:
    """What the bot knows of one game, and its last answer there."""

    player: built_in.Bot
    tick: int | None = None
    answer: Command = field(default_factory=Command)


class Bot:
    """Plays as `hellcast sim --bot` does. It only reads a game, and never steps or changes it.

    It keeps a separate memory for each `Game`, so asking about one never alters its play in
    another. It comes to a copy afresh, as it does to a new game.
    """

    def __init__(self, skill: str = "perfect", seed: int = 0) -> None:
        """`skill` is `perfect` or `human`. `seed` decides its slips and its strolls."""
        self._skill = arguments.one_of("skill", skill, built_in.SKILLS)
        self._seed = arguments.whole("seed", seed, arguments.LOWEST_SEED, arguments.HIGHEST_SEED)
        self._memories = WeakKeyDictionary[Game, _Memory]()

    def command(self, game: Game) -> Command:
        """Return what the bot would do next. Asking again before a step gives the same answer."""
        if not isinstance(game, Game):
            cure = "give the hellcast.Game itself, since the bot reads more than observe() gives"
            raise TypeError(f"command was given {arguments.quoted(game)}; {cure}")
        if game.outcome != "playing":
            return Command()
        if game not in self._memories:
            self._memories[game] = _Memory(built_in.Bot(self._seed, built_in.SKILLS[self._skill]))
        memory = self._memories[game]
        world = game._world
        if memory.tick != world.tick:
            chosen = memory.player.command(world)
            memory.answer = Command(*(getattr(chosen, one.name) for one in fields(Command)))
            memory.tick = world.tick
        return memory.answer

    def __reduce__(self) -> tuple[type["Bot"], tuple[str, int]]:
        """Copy or pickle it without its memories, which belong to games of this process."""
        return type(self), (self._skill, self._seed)

    def __repr__(self) -> str:
        return f"Bot(skill={self._skill!r}, seed={self._seed})"
