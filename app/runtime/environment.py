"""Settings, and everything that follows from them: the look, the keys and the sound."""

import os
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.art.library import Library
from app.art.sources import FREEDOOM, HOW_TO_GET_SPRITES, open_wads
from app.input.keymap import Keymap
from app.input.repeat_timing import RepeatTiming
from app.model.settings import MAX_FPS
from app.sound.speaker import Speaker
from app.storage.files import StorageError, data_folder
from app.storage.settings_file import load_settings, save_settings
from app.terminal.detect import choose_display, wants_sprites
from app.terminal.key_names import why_unusable
from core.render.renderer import Renderer


class Environment:
    def __init__(self, overrides: dict[str, Any] | None = None, wad: Path | None = None) -> None:
        """`overrides` are settings from the command line, which hold for this run only."""
        self._variables = dict(os.environ)  # Textual removes NO_COLOR from the real one
        wads = open_wads(wad, data_folder() / FREEDOOM)
        self.library = Library(wads) if wads else None
        self.speaker = Speaker(self.library)
        self.key_timing = RepeatTiming()
        stored, self.notices = load_settings()  # notices are shown once, by whichever screen is up
        self.settings = replace(stored, **self._forced(stored.graphics) | (overrides or {}))
        self.sprites, self.renderer = False, Renderer(None)
        self._derive()
        if self.library is None and wants_sprites(self.settings, self.display):
            self.notices.append(HOW_TO_GET_SPRITES)

    @classmethod
    def from_options(cls, options: Namespace) -> "Environment":
        given = vars(options)
        overrides: dict[str, Any] = {
            name: given[name] for name in ("graphics", "colors", "cells") if name in given
        }
        if "fps" in given:
            overrides["fps"] = min(MAX_FPS, given["fps"])
        if "mute" in given:
            overrides["sound"] = False
        return cls(overrides, given.get("wad"))

    def _forced(self, graphics: str) -> dict[str, Any]:
        encoding = (getattr(sys.__stdout__, "encoding", "") or "utf-8").lower()
        if sys.platform != "win32" and "utf" not in encoding:
            return {"graphics": "ascii"}
        no_sprites = self._variables.get("HELLCAST_NO_SPRITES", "0") not in ("", "0")
        return {"graphics": "glyphs"} if no_sprites and graphics != "ascii" else {}

    def _derive(self) -> None:
        self.display = choose_display(self.settings, self._variables)
        sprites = self.library is not None and wants_sprites(self.settings, self.display)
        if sprites != self.sprites:  # a new renderer has to work the level's light out again
            self.sprites, self.renderer = sprites, Renderer(self.library if sprites else None)
        self.keymap = Keymap(self.settings.layout, self.settings.keys)

    @property
    def maps_as_text(self) -> bool:
        return self.display.ascii or self.display.solid or self.display.colors in ("16", "none")

    def check_keys(self, *, full_keyboard: bool) -> None:
        for action, keys in self.settings.keys.items():
            for key in keys:
                if why := why_unusable(key, full_keyboard=full_keyboard):
                    self.notices.append(f"{key} cannot work for {action}: {why}; bind another key")

    def start_sound(self) -> None:
        self.speaker.set_volume(self.settings.volume / 100 * self.settings.sound)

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
