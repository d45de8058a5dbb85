"""What the frames of the last second cost."""

import time


class Costs:
    def __init__(self) -> None:
        self.figures = ["measuring"]
        self._seconds: dict[str, float] = dict.fromkeys(("sim", "cast", "encode"), 0.0)
        self._frames = self._bytes = 0
        self._since = self._lap = time.perf_counter()

    def start(self) -> None:
        self._lap = time.perf_counter()

    def charge(self, stage: str) -> None:
        """With the time since the start, or since the last charge."""
        before, self._lap = self._lap, time.perf_counter()
        self._seconds[stage] += self._lap - before

    def frame_drawn(self, size: int) -> None:
        frames, sent = self._frames, self._bytes = self._frames + 1, self._bytes + size
        if (passed := self._lap - self._since) < 1:
            return
        self.figures = [
            *(f"{stage} {1000 * spent / frames:.1f}ms" for stage, spent in self._seconds.items()),
            f"{sent / frames / 1000:.1f}kB/frame",
            f"{frames / passed:.0f}fps",
        ]
        self._seconds, self._since = dict.fromkeys(self._seconds, 0.0), self._lap
        self._frames = self._bytes = 0
