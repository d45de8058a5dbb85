"""A link measures how fast the terminal keeps up.

ssh buffers what it is given, so only the terminal's answer to a ping proves that bytes arrived.
"""

import math
from collections import deque
from typing import NamedTuple

SLOW_FRAME_SECONDS = 0.058  # On a slow link, detail is lowered until a frame takes this long.
QUEUE_SECONDS = 0.02  # This much may still be on its way when the next frame is sent.
NOISE_SECONDS = 0.04  # A shorter delay than this may come from scheduling, and not the link.
SHORTEST_SECONDS = 1e-4  # Nothing is taken to have arrived quicker than this.
FIRST_ANSWER_SECONDS = 1.0  # A terminal that is silent for this long answers nothing.
LOST_SECONDS = 10.0  # After a silence this long, the pings that are on their way are forgotten.

FIRST_RATE = 250_000  # Until it is measured, a link is taken to carry this many bytes a second.
FIRST_RISE = 2.0  # Until then, each prompt answer can multiply the rate by this.
# Afterwards it is only by this, since two answers that come together would suggest any speed.
FASTEST_RISE = 1.25

# While each answer comes within this long, only one frame in a few is followed by a ping, since
# waking to read an answer costs as much as a twentieth of a frame.
PROMPT_SECONDS = 0.012
FRAMES_FOR_A_PROMPT_PING = 5

SMALLEST_SAMPLE = 3000  # A ping after fewer bytes than this measures distance, and not speed.
TRIPS_NEEDED = 3  # The distance is the quickest of at least this many round trips.
SPARE_FRAMES = 3  # This many frames may be on their way, besides those that the distance holds.
FRAMES_PER_SECOND = 60


class _Ping(NamedTuple):
    sent_at: float
    size: int  # This many bytes were sent between it and the one before.


class Link:
    def __init__(self) -> None:
        self.answers = False  # The terminal has answered at least one ping.
        self.rate: float = FIRST_RATE  # It is in bytes a second.
        self.is_measured = False  # The rate is what the link was seen to carry, and not a guess.
        self._quickest_trips: list[float] = []
        self._in_flight: deque[_Ping] = deque()
        self._last_answer_at = 0.0
        self._frames_on_trust = 0  # This many more frames may go without a ping.

    @property
    def budget(self) -> float:
        """Return how many bytes one frame may take."""
        return self.rate * SLOW_FRAME_SECONDS

    @property
    def wants_probe(self) -> bool:
        """Say whether a bare ping should go next, to tell distance from slowness."""
        return self.answers and not self._knows_latency and not self._in_flight

    @property
    def _knows_latency(self) -> bool:
        """Say whether there have been enough trips, as the first wait on the game's own start."""
        return len(self._quickest_trips) == TRIPS_NEEDED

    @property
    def _latency(self) -> float:
        return self._quickest_trips[0] if self._knows_latency else 0.0

    def skips_ping(self) -> bool:
        """Say whether the frame that is being sent can go without a ping, and count it if so."""
        if self._frames_on_trust == 0 or self._in_flight:
            return False
        self._frames_on_trust -= 1
        return True

    def pinged(self, now: float, size: int) -> None:
        """Note that a ping has been sent, after `size` bytes."""
        self._in_flight.append(_Ping(now, size))

    def answered(self, now: float) -> None:
        """Note that the oldest ping has been answered."""
        if not self.answers:
            self.answers = True
            self.rate = FIRST_RATE
        if not self._in_flight:
            return
        ping = self._in_flight.popleft()
        if ping.size < SMALLEST_SAMPLE:
            trips = sorted([*self._quickest_trips, now - ping.sent_at])
            self._quickest_trips = trips[:TRIPS_NEEDED]
        else:
            started_at = max(ping.sent_at + self._latency, self._last_answer_at)
            self._measure(ping.size, max(SHORTEST_SECONDS, now - started_at))
        self._last_answer_at = now
        is_prompt = self._knows_latency and now - ping.sent_at < PROMPT_SECONDS
        # Each answer raises the rate by one step, so none is skipped while the rate limits frames.
        is_trusted = is_prompt and ping.size < self.budget / 2
        self._frames_on_trust = FRAMES_FOR_A_PROMPT_PING - 1 if is_trusted else 0

    def _measure(self, size: int, seconds: float) -> None:
        rise = FASTEST_RISE if self.is_measured else FIRST_RISE
        seen_rate = min(size / seconds, self.rate * rise)
        if seconds > NOISE_SECONDS:
            self.is_measured = True
            self.rate = seen_rate
        else:
            self.rate = max(self.rate, seen_rate)

    def has_room(self, now: float) -> bool:
        """Say whether another frame may be sent. If not, that frame should be dropped."""
        if not self._in_flight:
            return True
        oldest_at = self._in_flight[0].sent_at
        if now - max(oldest_at, self._last_answer_at) > LOST_SECONDS:
            self._in_flight.clear()
            return True
        if not self.answers:
            if now - oldest_at > FIRST_ANSWER_SECONDS:
                self.rate = math.inf
            return True
        if not self._knows_latency:
            return False
        most_frames = SPARE_FRAMES + self._latency * FRAMES_PER_SECOND
        queued_seconds = sum(ping.size for ping in self._in_flight) / self.rate
        has_time = queued_seconds <= self._latency + QUEUE_SECONDS
        return has_time and len(self._in_flight) < most_frames
