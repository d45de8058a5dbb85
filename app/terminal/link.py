"""How fast the terminal keeps up. ssh buffers, so only its answer to a ping proves an arrival."""

import math
from collections import deque

SLOW_FRAME_SECONDS = 0.058  # on a slow link, detail is lowered until a frame takes this long
QUEUE_SECONDS = 0.02  # how much may still be on its way when the next frame is sent
NOISE_SECONDS = 0.04  # a delay shorter than this may be scheduling, not the link
FASTEST_RISE = 1.25  # per answer: two that arrive together would suggest any speed at all
# Until the link has been measured it is taken to be slow, and each prompt answer doubles that.
FIRST_RATE, FIRST_RISE = 250_000, 2.0
FIRST_ANSWER_SECONDS = 1.0  # a terminal that is silent for this long answers nothing
SMALLEST_SAMPLE = 3000  # bytes
LOST_SECONDS = 10.0
TRIPS_NEEDED = 3


class Link:
    def __init__(self) -> None:
        self.answers = False
        self.rate: float = FIRST_RATE  # bytes a second
        self._rise = FIRST_RISE
        self._latency = 0.0  # until measured: the first answers wait on the game's own start
        self._round_trips: list[float] = []  # of pings with little before them
        self._in_flight: deque[tuple[float, int]] = deque()
        self._last_answer = 0.0

    @property
    def budget(self) -> float:
        """Bytes for one frame."""
        return self.rate * SLOW_FRAME_SECONDS

    @property
    def is_measured(self) -> bool:
        """`rate` is what it has been seen to take, and no longer a guess."""
        return self._rise == FASTEST_RISE

    @property
    def wants_probe(self) -> bool:
        """Whether a bare ping should go next, to tell distance from slowness."""
        return self.answers and len(self._round_trips) < TRIPS_NEEDED and not self._in_flight

    def pinged(self, now: float, size: int) -> None:
        """A ping has been sent, after `size` bytes."""
        self._in_flight.append((now, size))

    def answered(self, now: float) -> None:
        if not self.answers:
            self.answers, self.rate = True, FIRST_RATE
        if not self._in_flight:
            return
        sent, size = self._in_flight.popleft()
        if size < SMALLEST_SAMPLE:
            self._round_trips = sorted([*self._round_trips, now - sent])[:TRIPS_NEEDED]
            self._latency = self._round_trips[0] if len(self._round_trips) == TRIPS_NEEDED else 0.0
        took = max(1e-4, now - max(sent + self._latency, self._last_answer))
        self._last_answer = now
        if size >= SMALLEST_SAMPLE:
            seen = min(size / took, self.rate * self._rise)
            if took > NOISE_SECONDS:
                self._rise = FASTEST_RISE
            self.rate = seen if took > NOISE_SECONDS else max(self.rate, seen)

    def has_room(self, now: float) -> bool:
        """False means: drop this frame."""
        if self._in_flight and now - max(self._in_flight[0][0], self._last_answer) > LOST_SECONDS:
            self._in_flight.clear()
        if not self._in_flight:
            return True
        if not self.answers:
            if now - self._in_flight[0][0] > FIRST_ANSWER_SECONDS:
                self.rate = math.inf
            return True
        if len(self._round_trips) < TRIPS_NEEDED:
            return False
        queued = sum(size for _, size in self._in_flight) / self.rate
        most = 3 + self._latency * 60
        return len(self._in_flight) < most and queued <= self._latency + QUEUE_SECONDS
