"""Settings, and everything that follows from them: the look, the keys and the sound."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.art.library import Library
from app.art.sources import FREEDOOM, HOW_TO_GET_SPRITES, open_wads
from app.input.keymap import Keymap
from app.input.repeat_timing import RepeatTiming
from app.model.settings import MAX_FPS
from app.sound.speaker import Speaker
from app.storage.files import StorageError, data_folder, exists, write_atomically
from app.storage.settings_file import load_settings, save_settings
from app.terminal.abilities import Abilities
from app.terminal.detect import choose_display, pixels_on_offer, wants_sprites
from app.terminal.key_names import why_unusable
from core.ai.built_in import BUILT_IN
from core.behaviour import Repertoire
from core.render.renderer import Lens, Renderer
from widgets.display.cells.blocks import CellKind


class Environment:
    def __init__(self, overrides: dict[str, Any] | None = None, wad: Path | None = None) -> None:
        """`overrides` are settings from the command line, which hold for this run only."""
        self._variables = dict(os.environ)  # Textual removes NO_COLOR from the real one
        wads = open_wads(wad, data_folder() / FREEDOOM)
        self.library = Library(wads) if wads else None
        self.speaker = Speaker(self.library)
        self.repertoire = BUILT_IN  # with any mods that the command line names
        self.mod_files: Sequence[Path] = ()
        self.exit_messages: list[str] = []  # for stderr, once there is a prompt to read them at
        self.key_timing = RepeatTiming()
        stored, self.notices = load_settings()  # notices are shown once, by whichever screen is up
        self.settings = replace(stored, **self._forced(stored.graphics) | (overrides or {}))
        self.sprites, self.renderer = False, Renderer(None)
        self.abilities, self._window, self._link_is_slow = Abilities(), (80, 24), False
        self.cells_tried: set[CellKind] = set()
        self._derive()
        if self.library is None and wants_sprites(self.settings, self.display):
            self.notices.append(HOW_TO_GET_SPRITES)

    @classmethod
    def from_options(cls, options: Namespace, repertoire: Repertoire = BUILT_IN) -> "Environment":
        given = vars(options)
        overrides: dict[str, Any] = {
            name: given[name] for name in ("graphics", "colors", "cells", "pixels") if name in given
        }
        if "fps" in given:
            overrides["fps"] = min(MAX_FPS, given["fps"])
        if "mute" in given:
            overrides["sound"] = False
        environment = cls(overrides, given.get("wad"))
        environment.repertoire, environment.mod_files = repertoire, given.get("mod", ())
        return environment

    def _forced(self, graphics: str) -> dict[str, Any]:
        encoding = (getattr(sys.__stdout__, "encoding", "") or "utf-8").lower()
        if sys.platform != "win32" and "utf" not in encoding:
            return {"graphics": "ascii"}
        no_sprites = self._variables.get("HELLCAST_NO_SPRITES", "0") not in ("", "0")
        return {"graphics": "glyphs"} if no_sprites and graphics != "ascii" else {}

    def _derive(self) -> None:
        settings = self.settings
        self.best_display = choose_display(settings, self._variables, self.abilities, self._window)
        if self.library is None:
            self.best_display = replace(self.best_display, pixels=None)
        too_slow = self._link_is_slow and self.best_display.pixels != "kitty-shared"
        self.display = replace(self.best_display, pixels=None) if too_slow else self.best_display
        self.cells_tried.add(self.display.cells)
        sprites = self.library is not None and wants_sprites(self.settings, self.display)
        if sprites != self.sprites:  # a new renderer has to work the level's light out again
            self.sprites, self.renderer = sprites, Renderer(self.library if sprites else None)
        self.renderer.lens = Lens(
            settings.fov, settings.brightness / 100, settings.crosshair, steady=not settings.flashes
        )
        self.keymap = Keymap(settings.layout, settings.keys)

    def adapt(self, abilities: Abilities, window: tuple[int, int], *, link_is_slow: bool) -> None:
        """To what the terminal has turned out to be."""
        facts = abilities, window, link_is_slow
        if facts != (self.abilities, self._window, self._link_is_slow):
            self.abilities, self._window, self._link_is_slow = facts
            self._derive()

    @property
    def pixels_on_offer(self) -> Sequence[str]:
        return pixels_on_offer(self.abilities, self._window)

    def take_pixels_hint(self) -> str | None:
        """Once ever, where real pixels would work and are not on."""
        marker = data_folder() / "pixels-hinted"
        if (
            not (self.sprites and self.pixels_on_offer)
            or self.best_display.pixels
            or exists(marker)
        ):
            return None
        with suppress(StorageError):
            write_atomically(marker, b"")
        return f"This terminal can show real pixels: press {self.keymap.caption('look')}"

    @property
    def maps_as_text(self) -> bool:
        return self.display.is_solid and not self.display.pixels

    def check_keys(self, *, full_keyboard: bool) -> None:
        for action, keys in self.settings.keys.items():
            for key in keys:
                if why := why_unusable(key, full_keyboard=full_keyboard):
                    self.notices.append(f"{key} cannot work for {action}: {why}; bind another key")

    def start_sound(self) -> None:
        settings = self.settings
        music = settings.music_volume / 100 * settings.music
        self.speaker.set_volume(settings.volume / 100 * settings.sound, music * settings.sound)

    def change(self, **changes: Any) -> None:
        """Takes effect now, whether or not it can be saved."""
        self.settings = replace(self.settings, **changes)
        self._derive()
        self.start_sound()
        try:
            save_settings(changes)
        except StorageError as error:
            self.notices.append(str(error))

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices
