"""A trial of the draft, which other processes play while editing goes on."""

import threading
from contextlib import closing

from app.scripting.source import Source
from app.trials.heat import graded
from app.trials.job import Job, Result
from app.trials.plan import Trial
from app.trials.report import report
from app.trials.runner import run_trial
from core.base.codec import encode
from core.geometry import Cell
from core.level import Level

RUNS = 20  # More runs give a smoother map of harm, and take longer.
SECONDS = 200  # The bot gives a run up after this much game time.


class HeatTrial:
    """Has the bot play a level, and grades each cell by how much it was hurt there."""

    def __init__(self, level: Level, mods: tuple[Source, ...], difficulty: str) -> None:
        self.grades: dict[Cell, int] = {}
        self.done = 0
        self._wins = 0
        self._failure = ""
        job = Job(encode(level).decode(), SECONDS, mods=mods)
        self._trial = Trial(level, job, range(RUNS), [difficulty])
        threading.Thread(target=self._play, daemon=True).start()

    def _play(self) -> None:
        results: dict[int, Result] = {}
        try:
            with closing(run_trial(self._trial, None)) as finishing:
                for place, result in finishing:
                    if self._trial.stop.is_set():
                        return
                    results[place] = result
                    self._tally(results)
        except OSError as error:
            self._failure = f"the bot could not be started ({error.strerror})"

    def _tally(self, results: dict[int, Result]) -> None:
        found = report(self._trial, results)
        self.grades = graded(found["hurt_at"])
        self._wins = found["summary"][0]["wins"]
        self.done = len(results)

    @property
    def progress(self) -> str:
        if self._failure:
            return self._failure
        score = f"the bot won {self._wins} of {self.done}"
        return f"{score}, of {RUNS} to play" if self.done < RUNS else score

    def close(self) -> None:
        self._trial.stop.set()
