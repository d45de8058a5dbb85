"""Keeps the mixer supplied with music, from a thread that works a little and often."""

import threading
import time
from contextlib import suppress

from app.art.library import Library
from app.sound.mixer import RATE, Mixer
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import perform
from app.sound.music.score import read_score
from app.sound.music.tracks import INSTRUMENTS

# The thread keeps three quarters of a second ready, and idles while that much is queued.
SAMPLES_AHEAD = RATE * 3 // 4
IDLE_SECONDS = 0.1
# It rests this long between pieces of work, so that the game's thread never waits long for it.
REST_SECONDS = 0.001


class _StoppedError(Exception):
    """Unwinds the music's thread from wherever it was resting."""


class MusicPlayer:
    def __init__(self, library: Library, mixer: Mixer) -> None:
        self._library = library
        self._mixer = mixer
        self._track: str | None = None
        self._stop = threading.Event()

    def play(self, track: str | None) -> None:
        """Change to a track, or with None to silence. This returns at once."""
        if track == self._track:
            return
        self._stop.set()
        self._stop = threading.Event()
        self._track = track
        self._mixer.end_music()
        if track:
            arguments = (track, self._stop)
            threading.Thread(target=self._work, args=arguments, name="music", daemon=True).start()

    def _work(self, track: str, stop: threading.Event) -> None:
        def rest(seconds: float = REST_SECONDS) -> None:
            time.sleep(seconds)
            if stop.is_set():
                raise _StoppedError

        with suppress(_StoppedError):
            instruments = self._library.lump(INSTRUMENTS, read_instruments)
            score = self._library.lump(track, lambda data: read_score(data, rest))
            if score is None or instruments is None:
                return
            for block in perform(score, instruments, rest):
                self._mixer.queue_music(block, unless=stop)
                rest()
                while self._mixer.music_queued >= SAMPLES_AHEAD:
                    rest(IDLE_SECONDS)
