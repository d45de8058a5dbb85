"""Plays events and music on the sound device, or stays silent where there is none."""

import os
import threading
from collections.abc import Generator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from app.art.library import Library
from app.sound.alarm import Alarm
from app.sound.cues import cue_for, handling_cue
from app.sound.mixer import RATE, Mixer, Samples, at_pitch, from_behind, is_behind, stereo_gains
from core.events import Event
from core.world import World

if TYPE_CHECKING:
    from app.sound.music.player import MusicPlayer

# The device buffers so many periods of this length. Fewer would crackle, and more would lag.
PERIODS = 3
PERIOD_MILLISECONDS = 15
SOUNDS_KEPT = 128
# Closing waits this long for a device that is still being opened.
CLOSE_WAIT_SECONDS = 0.5


class Speaker:
    """`status` says whether sound is playing, or why not, in words for `hellcast doctor`."""

    def __init__(self, library: Library | None) -> None:
        self.mixer = Mixer()
        self.status = "off"
        self._library = library
        self._cached_sound = lru_cache(SOUNDS_KEPT)(self._load_sound)
        self._alarm = Alarm()
        self._music_player: MusicPlayer | None = None
        self._device: Any = None
        self._opening: threading.Thread | None = None

    def set_volume(self, volume: float, music: float) -> None:
        """Set the volumes of effects and of music, from 0 to 1.

        The device is opened when sound is first wanted, on a thread since that can be slow.
        """
        self.mixer.volume = volume
        self.mixer.music_volume = music
        if (volume or music) and self._opening is None:
            self._opening = threading.Thread(target=self.open, name="sound", daemon=True)
            self._opening.start()

    def open(self) -> None:
        """Open the device if there is any point, and set `status` to the outcome."""
        if self._library is None:
            self.status = "silent: no art, so no sounds"
            return
        if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
            self.status = "silent over ssh, where it would play on the far machine"
            return
        self._open_device()
        if self._device is not None:
            # The synthesiser is imported here, so that it does not delay the first frame.
            from app.sound.music import player

            self._music_player = player.MusicPlayer(self._library, self.mixer)

    def _open_device(self) -> None:
        try:
            import miniaudio

            # These two backends would open without any device, and play nothing.
            fakes = ("NULL", "CUSTOM")
            device = miniaudio.PlaybackDevice(
                sample_rate=RATE,
                buffersize_msec=PERIOD_MILLISECONDS,
                callback_periods=PERIODS,
                backends=[backend for backend in miniaudio.Backend if backend.name not in fakes],
                app_name="Hellcast",
            )
            stream = self._stream()
            next(stream)
            device.start(stream)
        except Exception:
            # Whatever an audio stack raises, the game goes on in silence.
            self.status = "silent: no sound device"
        else:
            self._device = device
            self.status = f"playing through {device.backend}"

    def _stream(self) -> Generator[bytes, int, None]:
        """Yield the frames that the device asks for, by sending their number."""
        frames = yield b""
        while True:
            frames = yield self.mixer.mix(frames).tobytes()

    def _load_sound(self, name: str, pitch: float, *, behind: bool) -> Samples | None:
        samples = self._library.sound(name, RATE) if self._library else None
        if samples is None:
            return None
        samples = at_pitch(samples, pitch)
        return from_behind(samples) if behind else samples

    def play(self, world: World, events: list[Event]) -> None:
        """Play the sounds of a tick's events, and any warning, as the player hears them."""
        if self._device is None or not self.mixer.volume:
            return
        listener = world.player
        cues = [cue_for(world, event) for event in events]
        if world.outcome == "playing":  # A finished world stands still, and would repeat these.
            cues += [handling_cue(listener), self._alarm.cue(world)]
        for cue in filter(None, cues):
            behind = is_behind(listener.at, listener.angle, cue.at)
            samples = self._cached_sound(cue.sound, cue.pitch, behind=behind)
            if samples is not None:
                self.mixer.play(samples, stereo_gains(listener.at, listener.angle, cue.at))

    def play_sound(self, name: str) -> None:
        """Play a sound that comes from no place in a world."""
        if self._device is None or not self.mixer.volume:
            return
        samples = self._cached_sound(name, 1.0, behind=False)
        if samples is not None:
            self.mixer.play(samples, stereo_gains((0.0, 0.0), 0.0, None))

    def play_music(self, track: str | None) -> None:
        """Play a track until another is asked for. Asking for the same one again does nothing."""
        if self._music_player and self._device is not None:
            self._music_player.play(track if self.mixer.music_volume else None)

    def close(self) -> None:
        self.play_music(None)
        if self._opening is not None:
            self._opening.join(CLOSE_WAIT_SECONDS)
        if self._device is not None:
            with suppress(Exception):
                self._device.close()
            self._device = None
