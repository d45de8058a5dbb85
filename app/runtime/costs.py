"""What the frames of the last second cost."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager


class Costs:
    def __init__(self) -> None:
        self.figures = ["measuring"]
        self._seconds: dict[str, float] = dict.fromkeys(("sim", "cast", "encode"), 0.0)
        self._sent = Counter[str]()
        self._since = time.perf_counter()

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._seconds[stage] += time.perf_counter() - start

    def frame_drawn(self, size: int) -> None:
        self._sent.update(frames=1, bytes=size)
        now = time.perf_counter()
        if now - self._since < 1:
            return
        frames = self._sent["frames"]
        self.figures = [
            *(f"{stage} {1000 * spent / frames:.1f}ms" for stage, spent in self._seconds.items()),
            f"{self._sent['bytes'] / frames / 1000:.1f}kB/frame",
            f"{frames / (now - self._since):.0f}fps",
        ]
        self._seconds, self._sent, self._since = dict.fromkeys(self._seconds, 0.0), Counter(), now
