"""How fast the terminal keeps up. ssh buffers, so only its answer to a ping proves an arrival."""

import math
from collections import deque

SLOW_FRAME_SECONDS = 0.06  # on a slow link, detail is lowered until a frame takes this long
QUEUE_SECONDS = 0.02  # how much may still be on its way when the next frame is sent
NOISE_SECONDS = 0.045  # a delay shorter than this may be scheduling, not the link
SMALLEST_SAMPLE = 3000  # bytes
LOST_SECONDS = 10.0


class Link:
    def __init__(self) -> None:
        self.answers = False
        self.rate = math.inf  # bytes a second
        self._latency = math.inf
        self._in_flight: deque[tuple[float, int]] = deque()
        self._last_answer = 0.0

    @property
    def budget(self) -> float:
        """Bytes for one frame."""
        return self.rate * SLOW_FRAME_SECONDS

    def pinged(self, now: float, size: int) -> None:
        """A ping has been sent, after `size` bytes."""
        self._in_flight.append((now, size))

    def answered(self, now: float) -> None:
        self.answers = True
        if not self._in_flight:
            return
        sent, size = self._in_flight.popleft()
        self._latency = min(self._latency, now - sent)
        took = max(1e-4, now - max(sent + self._latency, self._last_answer))
        self._last_answer = now
        if size >= SMALLEST_SAMPLE:
            self.rate = size / took if took > NOISE_SECONDS else max(self.rate, size / took)

    def has_room(self, now: float) -> bool:
        """False means: drop this frame."""
        if self._in_flight and now - max(self._in_flight[0][0], self._last_answer) > LOST_SECONDS:
            self._in_flight.clear()
        if not (self.answers and self._in_flight):
            return True
        queued = sum(size for _, size in self._in_flight) / self.rate
        most = 3 + self._latency * 60
        return len(self._in_flight) < most and queued <= self._latency + QUEUE_SECONDS
