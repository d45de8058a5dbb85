"""Best times and ranks, per level and difficulty."""

from dataclasses import dataclass, field
from pathlib import Path

from app.storage import envelope
from app.storage.files import data_folder, find_slot, write_atomically
from core.bounds import Count
from core.codec import decode, encode
from core.rank import RANKS, Rank, Summary

VERSION = 1


@dataclass(frozen=True)
class Best:
    ticks: Count
    rank: Rank


@dataclass
class Scores:
    levels: dict[str, dict[str, Best]] = field(default_factory=dict)  # by level, then difficulty


def read_scores(path: Path) -> Scores:
    with envelope.reading(path, "scores"), path.open("rb") as file:
        record = envelope.parse(file.read(envelope.MAX_RECORD_BYTES + 1))
        envelope.check_header(path, record, "scores", VERSION)
        return decode(Scores, {"levels": record.get("levels")}, {})


def load_scores() -> tuple[Scores, list[str]]:
    slot = find_slot(data_folder() / "scores.json", read_scores)
    return slot.content or Scores(), slot.passed_over


def record_score(level: str, difficulty: str, summary: Summary) -> tuple[Best | None, list[str]]:
    """Returns the best before this one. The file is read afresh: another game may have written."""
    slot = find_slot(data_folder() / "scores.json", read_scores)
    scores = slot.content or Scores()
    before = scores.levels.setdefault(level, {}).get(difficulty)
    results = [Best(summary.ticks, summary.rank), *([before] if before else [])]
    rank = min((result.rank for result in results), key=RANKS.index)
    scores.levels[level][difficulty] = Best(min(result.ticks for result in results), rank)
    write_atomically(
        slot.path, envelope.dump(envelope.header("scores", VERSION) | encode(scores, {}))
    )
    return before, slot.passed_over
