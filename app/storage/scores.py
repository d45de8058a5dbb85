"""Keeps the best times, ranks and medals, for each level and difficulty."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.model.medals import Medal, in_order, is_within_par
from app.storage import envelope
from app.storage.files import StorageError, data_folder, find_slot, matching, write_atomically
from core.base.bounds import Count
from core.base.codec import to_plain
from core.bot.rank import RANKS, Rank, Summary, count_secrets
from core.level import Level

# Version 2 added medals. An earlier release would drop them, so it must leave such a file alone.
VERSION = 2


@dataclass(frozen=True)
class Best:
    """The best time, rank, count of secrets and medals. Each may be from a different attempt."""

    ticks: Count
    rank: Rank
    secrets: Count = 0
    medals: tuple[Medal, ...] = ()

    def medals_on(self, level: Level) -> tuple[Medal, ...]:
        """Return its medals, with those that a record from before there were medals proves."""
        medals = list(self.medals)
        if is_within_par(level, self.ticks):
            medals.append("time")
        if self.secrets >= count_secrets(level) > 0:
            medals.append("secrets")
        return in_order(medals)


@dataclass
class Scores:
    # The outer keys come from `app.model.score_keys`, and the inner ones are difficulties.
    levels: dict[str, dict[str, Best]]
    # A key that is not spelt as its level is shown has its title here.
    titles: dict[str, str] = field(default_factory=dict)

    def add(self, level: str, difficulty: str, result: Best) -> None:
        """Keep whichever parts of a result are better than the best so far."""
        bests = self.levels.setdefault(level, {})
        old = bests.get(difficulty, result)
        bests[difficulty] = Best(
            min(old.ticks, result.ticks),
            min(old.rank, result.rank, key=RANKS.index),
            max(old.secrets, result.secrets),
            in_order(old.medals + result.medals),
        )

    def merge(self, other: "Scores") -> None:
        self.titles = other.titles | self.titles
        for level, bests in other.levels.items():
            for difficulty, best in bests.items():
                self.add(level, difficulty, best)


def read_scores(path: Path) -> Scores:
    with envelope.reading(path, "scores"), path.open("rb") as file:
        data = file.read(envelope.MAX_RECORD_BYTES + 1)
        envelope.version_of(path, data, "scores", VERSION)
        return envelope.parse(Scores, data)


def _find() -> tuple[Path, Scores, list[str]]:
    """Return the file to write to, all the scores, and why any file was left alone."""
    slot = find_slot(data_folder() / "scores.json", read_scores)
    scores = slot.content or Scores({})
    # A spare is merged in, since it outlives the damaged file that it stood in for.
    for spare in matching(slot.path.parent, "scores-*.json"):
        with suppress(StorageError):
            scores.merge(read_scores(spare))
    return slot.path, scores, slot.passed_over


def load_scores() -> tuple[Scores, list[str]]:
    """Return all the scores, and why any file was left alone."""
    _, scores, passed_over = _find()
    return scores, passed_over


def record_score(
    level: str,
    difficulty: str,
    summary: Summary,
    title: str | None = None,
    medals: tuple[Medal, ...] = (),
) -> tuple[Best | None, list[str]]:
    """Store a result. Return the best before it, and why any file was left alone."""
    # The file is read afresh, because another game may have written to it.
    path, scores, passed_over = _find()
    before = scores.levels.get(level, {}).get(difficulty)
    scores.add(level, difficulty, Best(summary.ticks, summary.rank, summary.secrets, medals))
    if title is not None:
        scores.titles[level] = title
    record = envelope.header("scores", VERSION) | to_plain(scores)
    write_atomically(path, envelope.dump(path, record))
    return before, passed_over
