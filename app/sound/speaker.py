"""Plays events on the sound device, or stays silent where there is none."""

import os
import threading
from collections.abc import Generator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from app.art.library import Library
from app.sound.cues import cue_for
from app.sound.mixer import RATE, Mixer, stereo_gains
from core.events import Event
from core.world import World

if TYPE_CHECKING:
    from app.sound.music.band import Band

PERIOD_MILLISECONDS, PERIODS = 15, 3  # the device holds this many, each of this length


class Speaker:
    def __init__(self, library: Library | None) -> None:
        self.mixer = Mixer()
        self.status = "off"
        self._library = library
        self._load = lru_cache(128)(lambda name: library.sound(name, RATE) if library else None)
        self._band: Band | None = None
        self._device: Any = None
        self._opening: threading.Thread | None = None

    def set_volume(self, volume: float, music: float) -> None:
        """The device is first opened when sound is wanted, on a thread since that can be slow."""
        self.mixer.volume, self.mixer.music_volume = volume, music
        if (volume or music) and self._opening is None:
            self._opening = threading.Thread(target=self.open, name="sound", daemon=True)
            self._opening.start()

    def open(self) -> None:
        if self._library is None:
            self.status = "silent: no art, so no sounds"
        elif os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
            self.status = "silent over ssh, where it would play on the far machine"
        else:
            self._open_device()
            if self._device is not None:
                from app.sound.music import band  # here, off the way to the first frame

                self._band = band.Band(self._library, self.mixer)

    def _open_device(self) -> None:
        try:
            import miniaudio

            real = [
                backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")
            ]
            device = miniaudio.PlaybackDevice(
                sample_rate=RATE,
                buffersize_msec=PERIOD_MILLISECONDS,
                callback_periods=PERIODS,
                backends=real,
                app_name="Hellcast",
            )
            stream = self._stream()
            next(stream)
            device.start(stream)
        except Exception:  # whatever an audio stack raises, the answer is silence
            self.status = "silent: no sound device"
        else:
            self._device, self.status = device, f"playing through {device.backend}"

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mixer.mix(frames).tobytes()

    def play(self, world: World, events: list[Event]) -> None:
        if self._device is None or not self.mixer.volume:
            return
        for event in events:
            if (cue := cue_for(world, event)) and (samples := self._load(cue.sound)) is not None:
                self.mixer.play(samples, stereo_gains(world.player.at, world.player.angle, cue.at))

    def play_music(self, track: str | None) -> None:
        """Call as often as wanted: it goes on until another is asked for."""
        if self._band and self._device is not None:
            self._band.play(track if self.mixer.music_volume else None)

    def close(self) -> None:
        self.play_music(None)
        if self._opening is not None:
            self._opening.join(0.5)
        if self._device is not None:
            with suppress(Exception):
                self._device.close()
            self._device = None
