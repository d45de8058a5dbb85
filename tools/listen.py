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

MUSIC_SECONDS, SHOTS = 30, 9
ROOM = 'map = "@..."\n'
FORMAT = ("--format=s16le", f"--rate={RATE}", "--channels=2")


class Tape:
    """What the sink has played, and when each piece of it arrived."""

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
        later = (piece for piece in self.pieces if piece[0] > moment)
        return next(at for at, data in later if np.abs(np.frombuffer(data, np.int16)).max() > 300)


@contextmanager
def sound_server(folder: Path) -> Iterator[None]:
    socket = folder / "socket"
    modules = (
        f"module-null-sink sink_name=null rate={RATE} norewinds=1",
        f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
    )
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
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


def record(folder: Path, settings: str, seconds: float, shots: int) -> tuple[Tape, list[float]]:
    """While the player turns, so that every frame is drawn afresh."""
    (folder / "settings.toml").write_text(settings)
    (folder / "room.toml").write_text(ROOM)
    tape, pressed = Tape(), list[float]()
    command = [sys.executable, "-m", "app", "play", "--level", str(folder / "room.toml")]
    game, start = PtyChild(command, (200, 50)), time.monotonic()
    while (now := time.monotonic()) < start + seconds:
        game.read(0.02)
        due = len(pressed) < shots and now > start + 4 + 1.3 * len(pressed)
        pressed += [time.monotonic()] * due
        game.send(b" " if due else b"l")
    tape.recorder.terminate()
    game.close()
    return tape, pressed


def notes_heard(sound: Samples, score: Score) -> tuple[int, int]:
    """Of the long, pitched notes: how many are louder at their pitch than a semitone aside."""
    notes = [
        note
        for note in score.notes
        if note.program is not None and note.length > 0.15 and note.key >= 45
        if note.bends == [(0, 0)] and (note.start + note.length) * RATE < len(sound)
    ]
    heard = 0
    for note in notes:
        part = sound[int(note.start * RATE) : int((note.start + min(note.length, 0.5)) * RATE)]
        hertz = 440 * 2 ** ((note.key - 69 + np.array([[0], [-1], [1]])) / 12)
        waves = np.exp(-2j * np.pi * hertz * np.arange(len(part)) / RATE)
        heard += np.abs(waves @ (part * np.hanning(len(part)))).argmax() == 0
    return int(heard), len(notes)


def check_music(folder: Path, library: Library) -> None:
    score = library.lump(track_for(1), read_score)
    instruments = library.lump(INSTRUMENTS, read_instruments)
    assert score and instruments
    stereo = record(folder, "music_volume = 100", MUSIC_SECONDS, 0)[0].samples()
    blocks = islice(perform(score, instruments), MUSIC_SECONDS * RATE // BLOCK)
    sound, meant = stereo.mean(axis=1), np.hstack(list(blocks)).mean(axis=0)
    size = 2 * len(sound)
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(meant[: 5 * RATE], size).conj())
    sound = sound[likeness.argmax() :]
    # One gap would put everything after it out of step.
    spans = [slice(at, at + RATE // 4) for at in range(0, len(sound) - RATE // 4, RATE // 4)]
    sounding = [span for span in spans if meant[span].std() > 1e-3]
    in_step = sum(np.corrcoef(sound[span], meant[span])[0, 1] > 0.98 for span in sounding)
    print(f"quarter seconds in step with the score: {in_step} of {len(sounding)}")
    print("notes heard at their MIDI pitch: {} of {}".format(*notes_heard(sound, score)))
    print(f"peak at full volume: {np.abs(stereo).max():.2f} of full scale")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sound_server(folder := Path(name)):
        check_music(folder, Library(open_wads(None)))
        tape, pressed = record(folder, "music = false", 5 + 1.3 * SHOTS, SHOTS)
        delays = sorted(1000 * (tape.first_sound_after(at) - at) for at in pressed)
        print(f"key to shot: median {delays[SHOTS // 2]:.0f} ms, worst {delays[-1]:.0f} ms")


if __name__ == "__main__":
    main()
