"""An agent plays from a process of its own, so that whatever it does costs only its own run."""

import re
from typing import Any

from app.model.errors import ScriptError
from app.scripting.child import Child, ChildGoneError
from app.scripting.observation import Observer
from app.scripting.source import Source
from core.base.codec import from_plain
from core.command import Command
from core.world import World

ACT_SECONDS, START_SECONDS = 3, 30


class Agent:
    def __init__(self, source: Source, seed: int, *, quiet: bool = False) -> None:
        self._source, self._seed, self._quiet = source, seed, quiet
        self._child: Child | None = None
        self._observer, self._map_sent = Observer(), tuple[str, ...]()

    def start(self) -> None:
        """Afresh. `command` does this when it needs to."""
        self._child, self._map_sent = Child("app.scripting.agent_host", quiet=self._quiet), ()
        self._ask([self._source, self._seed % 2**32], "finish loading", START_SECONDS)

    def command(self, world: World) -> Command:
        if self._child is None:
            self.start()
        seen = self._observer.observe(world)
        unchanged, self._map_sent = seen["map"] is self._map_sent, seen["map"]
        answer = self._ask(seen | {"map": ()} if unchanged else seen, "return", ACT_SECONDS)
        return from_plain(Command, answer)

    def _ask(self, question: Any, deed: str, seconds: int) -> Any:
        assert self._child
        try:
            answer = self._child.ask(question)
        except ChildGoneError as error:
            stack, name = str(error), self._source.path
            # The report escapes what is not ASCII, so only the name's end can be looked for.
            ending = re.escape(re.split(r"[^ -~]", name)[-1])
            found = re.search(rf'{ending}", line (\d+)', stack)
            what = (
                f"did not {deed} within {seconds} s" if "Timeout" in stack else "ended its process"
            )
            answer = f"{name}{f':{found[1]}' if found else ''}: the agent {what}"
        if isinstance(answer, str):
            self.close()
            raise ScriptError(answer)
        return answer

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
