"""Draws and compresses a clip, in a worker process or in a user's executor."""

import threading
from collections.abc import Iterator
from functools import lru_cache

from app.films.clip import Clip, Footage
from app.films.formats import FORMATS, Frame
from app.films.picture.page import draw_frame
from app.model.errors import ScriptError
from app.scripting.child import serve
from app.scripting.clock import off_the_clock
from app.scripting.drawing import load_kernels, open_art
from app.scripting.mods import load_mods
from app.trials.workers import JobKind
from core.base.codec import decode, from_plain
from core.history.snapshot import restore
from core.level import Level
from core.render.renderer import Lens, Renderer

_here = threading.local()  # A renderer has buffers of its own, so no two threads may share one.
_INTERRUPTED = Footage(error="the film was stopped")


class ClipRunner:
    """Draws one clip in this process. Another thread may interrupt it."""

    def __init__(self) -> None:
        self._interrupted = False

    def play(self, clip: Clip) -> Footage:
        try:
            return Footage(FORMATS[clip.look.suffix].encode(self._frames(clip)))
        except ScriptError as fault:
            return Footage(error=str(fault))
        except InterruptedError:
            return _INTERRUPTED

    def interrupt(self) -> None:
        self._interrupted = True

    def close(self) -> None:
        """There is nothing to close, since the renderer is kept for the next clip."""

    def _frames(self, clip: Clip) -> Iterator[Frame]:
        renderer = _renderer()
        repertoire = _load_mods_once(clip.mods)
        for shot in clip.shots:
            if self._interrupted:
                raise InterruptedError
            level = _decode_level(clip.levels[shot.level])
            world = restore(level, shot.snapshot.encode(), repertoire)
            yield draw_frame(renderer, world, shot, clip.look), shot.shown


def _renderer() -> Renderer:
    if not hasattr(_here, "renderer"):
        with off_the_clock():
            load_kernels()
            _here.renderer = Renderer(open_art())
            _here.renderer.lens = Lens(crosshair="off")  # A film draws its own, to its own scale.
    renderer: Renderer = _here.renderer
    return renderer


_load_mods_once = lru_cache(1)(load_mods)


@lru_cache(2)
def _decode_level(text: str) -> Level:
    """The renderer prepares its textures again whenever it is given another `Level` object."""
    return decode(Level, text.encode())


def _lost(clip: Clip, stack_dump: str) -> Footage:
    return Footage(error="a process that was drawing the film ended")


def _runner_for(clip: Clip) -> ClipRunner | None:
    # Only in a process of our own can every kind of hung mod be ended.
    return None if clip.mods else ClipRunner()


CLIPS = JobKind(__name__, Footage, _INTERRUPTED, _lost, _runner_for)


def main() -> None:
    """Draw clips as a worker process."""
    serve(lambda clip: ClipRunner().play(from_plain(Clip, clip)))
