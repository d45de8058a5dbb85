"""Measures what the frames of the last second cost, for the AI panel to show."""

import time

STAGES = ("rules", "drawing", "encoding")


class Costs:
    """A stopwatch for the stages of a frame. `figures` holds the last second's averages."""

    def __init__(self) -> None:
        self.figures: list[tuple[str, str]] = []  # Each is a name, and a figure with its unit.
        self._lap = time.perf_counter()
        self._begin_period()

    def start(self) -> None:
        self._lap = time.perf_counter()

    def charge(self, stage: str) -> None:
        """Add the time since the last call of `start` or `charge` to a stage."""
        now = time.perf_counter()
        self._seconds[stage] += now - self._lap
        self._lap = now

    def frame_drawn(self, size: int) -> None:
        """Count a frame of `size` bytes, and renew the figures if a second has passed."""
        self._frames += 1
        self._bytes += size
        elapsed = self._lap - self._since
        if elapsed >= 1:
            self.figures = self._averages(elapsed)
            self._begin_period()

    def _averages(self, elapsed: float) -> list[tuple[str, str]]:
        figures = []
        for stage, seconds in self._seconds.items():
            figures.append((stage.title(), f"{1000 * seconds / self._frames:.1f} ms a frame"))
        figures.append(("Sent", f"{self._bytes / self._frames / 1000:.1f} kB a frame"))
        figures.append(("Rate", f"{self._frames / elapsed:.0f} frames a second"))
        return figures

    def _begin_period(self) -> None:
        self._since = self._lap
        self._seconds = dict.fromkeys(STAGES, 0.0)
        self._frames = 0
        self._bytes = 0
