"""Best times and ranks, per level and difficulty."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.storage import envelope
from app.storage.files import StorageError, data_folder, find_slot, matching, write_atomically
from core.base.bounds import Count
from core.base.codec import to_plain
from core.bot.rank import RANKS, Rank, Summary

VERSION = 1


@dataclass(frozen=True)
class Best:
    ticks: Count
    rank: Rank
    secrets: Count = 0


@dataclass
class Scores:
    levels: dict[str, dict[str, Best]]  # by level, then difficulty

    def add(self, level: str, difficulty: str, result: Best) -> None:
        bests = self.levels.setdefault(level, {})
        old = bests.get(difficulty, result)
        bests[difficulty] = Best(
            min(old.ticks, result.ticks),
            min(old.rank, result.rank, key=RANKS.index),
            max(old.secrets, result.secrets),
        )


def read_scores(path: Path) -> Scores:
    with envelope.reading(path, "scores"), path.open("rb") as file:
        data = file.read(envelope.MAX_RECORD_BYTES + 1)
        envelope.version_of(path, data, "scores", VERSION)
        return envelope.parse(Scores, data)


def _find() -> tuple[Path, Scores, list[str]]:
    """Spares are merged in: they outlive the damaged file that they stood in for."""
    slot = find_slot(data_folder() / "scores.json", read_scores)
    scores = slot.content or Scores({})
    for spare in matching(slot.path.parent, "scores-*.json"):
        with suppress(StorageError):
            for level, bests in read_scores(spare).levels.items():
                for difficulty, best in bests.items():
                    scores.add(level, difficulty, best)
    return slot.path, scores, slot.passed_over


def load_scores() -> tuple[Scores, list[str]]:
    return _find()[1:]


def record_score(level: str, difficulty: str, summary: Summary) -> tuple[Best | None, list[str]]:
    """Returns the best before this one. The file is read afresh: another game may have written."""
    path, scores, passed_over = _find()
    before = scores.levels.get(level, {}).get(difficulty)
    scores.add(level, difficulty, Best(summary.ticks, summary.rank, summary.secrets))
    write_atomically(
        path, envelope.dump(path, envelope.header("scores", VERSION) | to_plain(scores))
    )
    return before, passed_over
