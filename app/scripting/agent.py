"""An agent plays from a process of its own, so that whatever it does costs only its own run."""

from typing import Any

from app.model.errors import ScriptError
from app.scripting.child import Child, ChildGoneError
from app.scripting.observation import DRAWINGS, Observer
from app.scripting.source import Source, describe_end
from core.base.codec import from_plain
from core.command import Command
from core.world import World


class Agent:
    """Asks a user's agent for its commands. `agent_host` answers, in the agent's process."""

    def __init__(
        self, source: Source, seed: int, *, quiet: bool = False, budget: float | None = None
    ) -> None:
        """With a `budget`, the agent may think for that many seconds in all."""
        self._budget = budget
        self._source = source
        self._seed = seed
        self._quiet = quiet
        self._child: Child | None = None
        self._observer = Observer()
        self._sent: dict[str, object] = {}  # The agent's process keeps the last of each drawing.

    def start(self) -> None:
        """Load the agent in a new process. `command` does this when it needs to."""
        self.close()
        self._child = Child("app.scripting.agent_host", quiet=self._quiet)
        self._sent = {}
        numpy_seed = self._seed % 2**32
        self._ask([self._source, numpy_seed, self._budget], loading=True)

    def command(self, world: World) -> Command:
        """Return what the agent does on this tick, or end it and raise `ScriptError`."""
        if self._child is None:
            self.start()
        seen = dict(self._observer.observe(world))
        for key in DRAWINGS:
            if seen[key] is self._sent.get(key):
                seen[key] = ()
            else:
                self._sent[key] = seen[key]
        return from_plain(Command, self._ask(seen, loading=False))

    def _ask(self, question: Any, *, loading: bool) -> Any:
        assert self._child
        try:
            answer = self._child.ask(question)
        except ChildGoneError as error:
            answer = describe_end(self._source, "agent", str(error), loading=loading)
        if isinstance(answer, str):
            self.close()
            raise ScriptError(answer)
        return answer

    def interrupt(self) -> None:
        """From any thread, cut short whatever the agent is doing."""
        child = self._child
        if child:
            child.interrupt()

    def close(self) -> None:
        """End the agent's process, giving it time to tidy up."""
        if self._child:
            self._child.close()
            self._child = None
