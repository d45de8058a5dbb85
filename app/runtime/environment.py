"""The settings in force, and what follows from them: the look, the keys and the sound."""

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

# These command-line options override the settings of the same names.
_DISPLAY_OPTIONS = ("graphics", "colors", "cells", "pixels")


class Environment:
    """Holds what every screen shares. `overrides` are settings that hold for this run only."""

    def __init__(self, overrides: dict[str, Any] | None = None, wad: Path | None = None) -> None:
        # The variables are copied, because Textual removes NO_COLOR from the real ones.
        self._variables = dict(os.environ)
        wads = open_wads(wad, data_folder() / FREEDOOM)
        self.library = Library(wads) if wads else None
        self.speaker = Speaker(self.library)
        self.key_timing = RepeatTiming()
        # `from_options` replaces these two when the command line names mods.
        self.repertoire = BUILT_IN
        self.mod_files: Sequence[Path] = ()
        # These are printed on stderr after the game, once there is a prompt to read them at.
        self.exit_messages: list[str] = []
        self.parting_lines: list[str] = []  # These are no faults, and are printed on stdout.
        stored, problems = load_settings()
        # Each notice is shown once, by whichever screen is up.
        self.notices = problems
        changes = self._forced_settings(stored.graphics) | (overrides or {})
        self.settings = replace(stored, **changes)
        self.sprites = False
        self.renderer = Renderer(None)
        # These three are guesses until `adapt` is called.
        self.abilities = Abilities()
        self._window = (80, 24)
        self._link_is_slow = False
        # Every kind of cell that has been in use stays on offer to the key that changes the look.
        self.cells_tried: set[CellKind] = set()
        self._apply_settings()
        misses_art = self.settings.sound or wants_sprites(self.settings, self.display)
        if self.library is None and misses_art:
            self.notices.append(HOW_TO_GET_SPRITES)

    @classmethod
    def from_options(cls, options: Namespace, repertoire: Repertoire = BUILT_IN) -> "Environment":
        """Return the environment that a command line asks for."""
        given = vars(options)
        overrides: dict[str, Any] = {}
        for name in _DISPLAY_OPTIONS:
            if name in given:
                overrides[name] = given[name]
        if "fps" in given:
            overrides["fps"] = min(MAX_FPS, given["fps"])
        if "mute" in given:
            overrides["sound"] = False
        environment = cls(overrides, given.get("wad"))
        environment.repertoire = repertoire
        environment.mod_files = given.get("mod", ())
        return environment

    def _forced_settings(self, graphics: str) -> dict[str, Any]:
        """Return the settings that the locale or HELLCAST_NO_SPRITES impose on the stored ones."""
        encoding = getattr(sys.__stdout__, "encoding", "") or "utf-8"
        if sys.platform != "win32" and "utf" not in encoding.lower():
            return {"graphics": "ascii"}
        no_sprites = self._variables.get("HELLCAST_NO_SPRITES", "0") not in ("", "0")
        if no_sprites and graphics != "ascii":
            return {"graphics": "glyphs"}
        return {}

    def change(self, **changes: Any) -> None:
        """Change settings and save them. They take effect even if they cannot be saved."""
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        self.start_sound()
        try:
            save_settings(changes)
        except StorageError as error:
            self.notices.append(str(error))

    def adapt(self, abilities: Abilities, window: tuple[int, int], *, link_is_slow: bool) -> None:
        """Choose the look again if the terminal has turned out to be other than was thought."""
        known = (self.abilities, self._window, self._link_is_slow)
        if (abilities, window, link_is_slow) == known:
            return
        self.abilities = abilities
        self._window = window
        self._link_is_slow = link_is_slow
        self._apply_settings()

    def _apply_settings(self) -> None:
        self._choose_display()
        self._choose_renderer()
        self.keymap = Keymap(self.settings.layout, self.settings.keys, in_ascii=self.display.ascii)

    def _choose_display(self) -> None:
        """Set `best_display`, and `display`, which is the same unless the link is too slow."""
        best = choose_display(self.settings, self._variables, self.abilities, self._window)
        if self.library is None:
            best = replace(best, pixels=None)
        self.best_display = best
        # Images in shared memory do not cross the link, so its speed does not matter to them.
        too_slow = self._link_is_slow and best.pixels != "kitty-shared"
        self.display = replace(best, pixels=None) if too_slow else best
        self.cells_tried.add(self.display.cells)

    def _choose_renderer(self) -> None:
        settings = self.settings
        sprites = self.library is not None and wants_sprites(settings, self.display)
        # The renderer is kept if it can be, since a new one has to work the light out again.
        if sprites != self.sprites:
            self.sprites = sprites
            self.renderer = Renderer(self.library if sprites else None)
        self.renderer.lens = Lens(
            settings.fov, settings.brightness / 100, settings.crosshair, steady=not settings.flashes
        )

    @property
    def pixels_on_offer(self) -> Sequence[str]:
        """Return the protocols by which this terminal can show real pixels."""
        return pixels_on_offer(self.abilities, self._window)

    @property
    def maps_as_text(self) -> bool:
        """Say whether maps are drawn in characters, because solid cells are too coarse for them."""
        return self.display.is_solid and not self.display.pixels

    def take_pixels_hint(self) -> str | None:
        """Return a hint where real pixels would work but are off. A user gets it only once."""
        if not (self.sprites and self.pixels_on_offer) or self.best_display.pixels:
            return None
        marker = data_folder() / "pixels-hinted"
        if exists(marker):
            return None
        with suppress(StorageError):
            write_atomically(marker, b"")
        return f"This terminal can show real pixels: press {self.keymap.caption('look')}"

    def check_keys(self, *, full_keyboard: bool) -> None:
        """Add a notice for each key that the user has bound but this terminal cannot send."""
        for action, keys in self.settings.keys.items():
            for key in keys:
                why = why_unusable(key, full_keyboard=full_keyboard)
                if why:
                    self.notices.append(f"{key} cannot work for {action}: {why}; bind another key")

    def start_sound(self) -> None:
        """Give the speaker the volumes that are set, which opens the device if need be."""
        settings = self.settings
        effects = settings.volume / 100 if settings.sound else 0.0
        music = settings.music_volume / 100 if settings.sound and settings.music else 0.0
        self.speaker.set_volume(effects, music)

    def take_notices(self) -> list[str]:
        """Return the notices that have not been shown yet, and forget them."""
        notices = self.notices
        self.notices = []
        return notices
