"""A random stream whose whole state is one integer, and which no Python release can change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
STRIDE = 0x9E3779B97F4A7C15  # Every draw adds this to the state.
_MASK = 2**64 - 1


@dataclass(slots=True)
class Rng:
    """This is the SplitMix64 generator."""

    state: int = 0

    def __post_init__(self) -> None:
        self.state &= _MASK

    def bits(self) -> int:
        """Return the next 64 random bits."""
        self.state = (self.state + STRIDE) & _MASK
        value = self.state
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        return value ^ (value >> 31)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """Return a number from `low` up to, but not including, `high`."""
        return low + (high - low) * (self.bits() >> 11) / 2**53

    def chance(self, probability: float) -> bool:
        return self.uniform() < probability

    def between(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return low + self.bits() % (high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> Iterator[T]:
        """Yield the items in random order. Only those that are taken cost anything."""
        swapped: dict[int, int] = {}
        for position in range(len(items)):
            pick = self.between(position, len(items) - 1)
            yield items[swapped.get(pick, pick)]
            swapped[pick] = swapped.get(position, position)
