"""Decides which old saves are worth keeping, and deletes the rest."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.model.run import Run

# So many runs of each kind keep their saves.
RECENT_RUNS = 8


@dataclass(frozen=True)
class SaveSummary:
    path: Path
    written: float
    run: Run
    level_name: str
    tick: int

    @property
    def progress(self) -> tuple[int, int]:
        return self.run.number, self.tick

    @property
    def kind(self) -> tuple[str, bool, str]:
        """Only runs of the same kind compete, so that trying things out costs no campaign."""
        pack_name = self.run.pack.about.name if self.run.pack else ""
        return self.run.mode, self.run.from_start, pack_name


def prune(saves: Iterable[SaveSummary], latest: Path, *, keep_furthest: bool) -> None:
    """Delete the saves that are not worth keeping. `latest` is the one that was just written."""
    # The latest comes first whatever its time, in case the clock has been set back.
    newest_first = sorted(saves, key=lambda save: (save.path != latest, -save.written))
    kept = set()
    for same_kind in _grouped(newest_first, lambda save: save.kind):
        for save in _worth_keeping(same_kind, keep_furthest=keep_furthest):
            kept.add(save.path)
    for save in newest_first:
        if save.path not in kept:
            with suppress(OSError):
                save.path.unlink()


def _worth_keeping(saves: list[SaveSummary], *, keep_furthest: bool) -> list[SaveSummary]:
    """Choose among the saves of one kind of run, which are given newest first."""
    recent_runs = _grouped(saves, lambda save: save.run.id)[:RECENT_RUNS]
    kept = [run[0] for run in recent_runs]
    if keep_furthest:
        kept += [_furthest(run) for run in recent_runs]
    if saves[0].run.mode == "custom":
        # Many runs on one level file must not push out the only save of another.
        recent_levels = _grouped(saves, lambda save: save.level_name)[:RECENT_RUNS]
        kept += [level[0] for level in recent_levels]
    elif keep_furthest:
        # The furthest that the player ever got is kept, however old its run is.
        kept.append(_furthest(saves))
    return kept


def _furthest(saves: list[SaveSummary]) -> SaveSummary:
    return max(saves, key=lambda save: save.progress)


def _grouped(
    saves: list[SaveSummary], key: Callable[[SaveSummary], object]
) -> list[list[SaveSummary]]:
    """Group the saves by a key, keeping their order both within the groups and between them."""
    groups: dict[object, list[SaveSummary]] = {}
    for save in saves:
        groups.setdefault(key(save), []).append(save)
    return list(groups.values())
