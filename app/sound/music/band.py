"""Keeps the mixer supplied with music, from a thread that works a little and often."""

import threading
import time

from app.art.library import Library
from app.sound.mixer import RATE, Mixer
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import perform
from app.sound.music.score import read_score
from app.sound.music.tracks import INSTRUMENTS

AHEAD = RATE * 3 // 4  # samples that it keeps ready
REST_SECONDS, IDLE_SECONDS = 0.001, 0.1


class _StoppedError(Exception):
    pass


class Band:
    def __init__(self, library: Library, mixer: Mixer) -> None:
        self._library, self._mixer = library, mixer
        self._track: str | None = None
        self._stop = threading.Event()

    def play(self, track: str | None) -> None:
        """It returns at once. None is silence."""
        if track != self._track:
            self._stop.set()
            self._track, self._stop = track, threading.Event()
            self._mixer.end_music()
            if track:
                work = threading.Thread(target=self._work, args=(track, self._stop), name="music")
                work.daemon = True
                work.start()

    def _work(self, track: str, stop: threading.Event) -> None:
        def rest(seconds: float = REST_SECONDS) -> None:
            time.sleep(seconds)
            if stop.is_set():
                raise _StoppedError

        try:
            instruments = self._library.lump(INSTRUMENTS, read_instruments)
            score = self._library.lump(track, lambda data: read_score(data, rest))
            for block in perform(score, instruments, rest) if score and instruments else ():
                self._mixer.queue_music(block, unless=stop)
                rest()
                while self._mixer.music_queued >= AHEAD:
                    rest(IDLE_SECONDS)
        except _StoppedError:
            pass
