"""Plays the real game into PulseAudio's null sink, records it, and checks what came out.

    python -m tools.listen

It needs `pulseaudio` and `parec`, and starts a server of its own.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np

from app.art.library import Library
from app.art.sources import open_wads
from app.sound.mixer import RATE, Samples
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import BLOCK, perform
from app.sound.music.score import Score, read_score
from app.sound.music.tracks import INSTRUMENTS, track_for
from tools.pty_child import PtyChild

MUSIC_SECONDS = 30  # This much of the first level's tune is recorded.
SHOTS = 9  # The delay from key to sound is measured this many times.
FIRST_SHOT_SECONDS = 4  # The game has this long to start.
SHOT_SECONDS = 1.3  # Shots are this far apart, so that each one has died away before the next.
AUDIBLE = 300  # A 16-bit sample that is larger than this is not silence.
ROOM = 'map = "@..."\n'
FORMAT = ("--format=s16le", f"--rate={RATE}", "--channels=2")


class Recording:
    """Holds what the sink has played, and when each piece of it arrived."""

    def __init__(self) -> None:
        command = ["parec", "-d", "null.monitor", "--latency-msec=5", *FORMAT]
        self.recorder = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.pieces: list[tuple[float, bytes]] = []
        threading.Thread(target=self._keep, daemon=True).start()

    def _keep(self) -> None:
        assert self.recorder.stdout
        while data := self.recorder.stdout.read(4 * 64):
            self.pieces.append((time.monotonic(), data))

    def samples(self) -> Samples:
        data = b"".join(data for _, data in self.pieces)
        return np.frombuffer(data, np.int16).reshape(-1, 2).astype(np.float32) / np.float32(32768)

    def first_sound_after(self, moment: float) -> float:
        """Return the time at which the first audible piece after this moment arrived."""
        for arrived, data in self.pieces:
            if arrived > moment and np.abs(np.frombuffer(data, np.int16)).max() > AUDIBLE:
                return arrived
        raise SystemExit("a shot made no sound")


@contextmanager
def sound_server(folder: Path) -> Iterator[None]:
    """Run a private PulseAudio server in this folder, and point child processes at it."""
    socket = folder / "socket"
    modules = (
        f"module-null-sink sink_name=null rate={RATE} norewinds=1",
        f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
    )
    command = ["pulseaudio", "-n", "--exit-idle-time=-1"]
    command += [f"--load={module}" for module in modules]
    own = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PULSE_SERVER": f"unix:{socket}"}
    with (
        patch.dict(os.environ, own, HELLCAST_HOME=str(folder)),
        subprocess.Popen(command, stderr=subprocess.DEVNULL) as server,
    ):
        time.sleep(2)
        try:
            yield
        finally:
            server.terminate()


def record(
    folder: Path, settings: str, seconds: float, shots: int
) -> tuple[Recording, list[float]]:
    """Record the game, and return the recording with the times at which fire was pressed.

    The player turns all the while, so that every frame is drawn afresh.
    """
    (folder / "settings.toml").write_text(settings)
    (folder / "room.toml").write_text(ROOM)
    recording = Recording()
    pressed: list[float] = []
    command = [sys.executable, "-m", "app", "play", "--level", str(folder / "room.toml")]
    game = PtyChild(command, (200, 50))
    start = time.monotonic()
    while (now := time.monotonic()) < start + seconds:
        game.read(0.02)
        next_shot = start + FIRST_SHOT_SECONDS + SHOT_SECONDS * len(pressed)
        if len(pressed) < shots and now > next_shot:
            pressed.append(time.monotonic())
            game.send(b" ")
        else:
            game.send(b"l")
    recording.recorder.terminate()
    game.close()
    return recording, pressed


def notes_heard(sound: Samples, score: Score) -> tuple[int, int]:
    """Return how many of the long, pitched notes are heard at their pitch, and how many there are.

    A note is heard if the sound is louder at its pitch than a semitone to either side.
    """
    heard = 0
    tested = 0
    for note in score.notes:
        pitched = note.program is not None and note.key >= 45 and note.bends == [(0, 0)]
        recorded = (note.start + note.length) * RATE < len(sound)
        if not (pitched and recorded and note.length > 0.15):
            continue
        end = note.start + min(note.length, 0.5)
        part = sound[int(note.start * RATE) : int(end * RATE)]
        keys = note.key + np.array([[0], [-1], [1]])
        hertz = 440 * 2 ** ((keys - 69) / 12)
        waves = np.exp(-2j * np.pi * hertz * np.arange(len(part)) / RATE)
        loudness = np.abs(waves @ (part * np.hanning(len(part))))
        tested += 1
        if loudness.argmax() == 0:
            heard += 1
    return heard, tested


def _aligned(sound: Samples, meant: Samples) -> Samples:
    """Return the sound from the sample at which it best matches the first seconds of `meant`."""
    size = 2 * len(sound)
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(meant[: 5 * RATE], size).conj()
    return sound[np.fft.irfft(spectrum).argmax() :]


def check_music(folder: Path, library: Library) -> None:
    """Record the first level's tune, and print how well it matches the score."""
    score = library.lump(track_for(1), read_score)
    instruments = library.lump(INSTRUMENTS, read_instruments)
    assert score and instruments
    recording, _ = record(folder, "music_volume = 100", MUSIC_SECONDS, 0)
    stereo = recording.samples()
    blocks = islice(perform(score, instruments), MUSIC_SECONDS * RATE // BLOCK)
    meant = np.hstack(list(blocks)).mean(axis=0)
    sound = _aligned(stereo.mean(axis=1), meant)

    # One gap would put everything after it out of step.
    quarter = RATE // 4
    spans = [slice(at, at + quarter) for at in range(0, len(sound) - quarter, quarter)]
    sounding = [span for span in spans if meant[span].std() > 1e-3]
    in_step = [span for span in sounding if np.corrcoef(sound[span], meant[span])[0, 1] > 0.98]
    heard, tested = notes_heard(sound, score)
    print(f"quarter seconds in step with the score: {len(in_step)} of {len(sounding)}")
    print(f"notes heard at their MIDI pitch: {heard} of {tested}")
    print(f"peak at full volume: {np.abs(stereo).max():.2f} of full scale")


def check_delay(folder: Path) -> None:
    """Fire some shots, and print how long each took to be heard."""
    seconds = FIRST_SHOT_SECONDS + SHOT_SECONDS * SHOTS + 1
    recording, pressed = record(folder, "music = false", seconds, SHOTS)
    delays = sorted(1000 * (recording.first_sound_after(at) - at) for at in pressed)
    print(f"key to shot: median {delays[SHOTS // 2]:.0f} ms, worst {delays[-1]:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with sound_server(folder):
            check_music(folder, Library(open_wads(None)))
            check_delay(folder)


if __name__ == "__main__":
    main()
