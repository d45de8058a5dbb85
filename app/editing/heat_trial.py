"""A trial of the draft, played by other processes while editing goes on."""

import threading
from contextlib import closing

from app.scripting.source import Source
from app.trials.heat import graded
from app.trials.job import Job, Result
from app.trials.report import report
from app.trials.runner import Trial, run_trial
from core.base.codec import encode
from core.geometry import Cell
from core.level import Level

SEEDS, SECONDS = 20, 200


class HeatTrial:
    def __init__(self, level: Level, mods: tuple[Source, ...]) -> None:
        self.grades: dict[Cell, int] = {}
        self.done = self.wins = 0
        text = encode(level).decode()
        jobs = [
            Job(text, seed, "normal", SECONDS, "human", None, mods, False, False, False)
            for seed in range(SEEDS)
        ]
        self._trial = Trial(level, jobs, None)
        threading.Thread(target=self._play, daemon=True).start()

    def _play(self) -> None:
        results: dict[int, Result] = {}
        with closing(run_trial(self._trial, None)) as finishing:
            for place, result in finishing:
                if self._trial.stop.is_set():
                    return
                results[place] = result
                found = report(self._trial, results)
                self.grades, self.wins = graded(found["hurt_at"]), found["summary"][0]["wins"]
                self.done = len(results)

    @property
    def progress(self) -> str:
        return f"the bot won {self.wins} of {self.done}" + f", of {SEEDS} to play" * (
            self.done < SEEDS
        )

    def close(self) -> None:
        self._trial.stop.set()
