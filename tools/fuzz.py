"""Feeds each parser damaged copies of a good input. Only its own clear error may come out."""

import argparse
import gzip
import io
import os
import random
import re
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from app.art import lumps, sources
from app.art.library import Library
from app.art.wad import LumpError, Wad, WadError, write_wad
from app.commands.preparing import prepare_to_draw
from app.sound.music.instruments import read_instruments
from app.sound.music.performance import perform
from app.sound.music.score import read_score
from app.sound.music.tracks import INSTRUMENTS, TITLE
from app.storage.envelope import reading
from app.storage.files import StorageError
from app.storage.replays import read_replay
from app.storage.saves import read_save
from app.terminal.abilities import Abilities
from app.terminal.decoder import Decoder
from app.terminal.reports import Answer
from core.ai.built_in import BUILT_IN
from core.command import Command
from core.render.image.frame import Raster
from core.render.renderer import Renderer
from core.simulation import new_world, step
from core.world import World
from levels.packs.pack import read_pack, review_pack
from levels.problems import BadFileError
from levels.reader import read_level

FIXTURES = Path(__file__).parent.parent / "tests" / "app" / "fixtures"
# This is one of each kind of key, mouse report and answer that a terminal sends.
TYPED = (
    "wé\x1b[1;1:3R\x1bOC\x1b[1094::119;;1094u\x1b[87;17;119;1;0;1_\x1b[<0;12;5M\x1b[M !!\x1b[?31u"
    "\x1b[200~pasted\x1b[201~\x1b[?62;4c\x1bP>|foot(1.13.1)\x1b\\\x1b_Gi=31;OK\x1b\\\x1b[6;16;8t"
    "\x1b[?1;0;256S\x1b[?2;0;999;999S\x1b[?2026;2$y"
).encode()
NUMBERS = (b"0", b"1", b"-1", b"2", b"7", b"255", b"0.5", b"99999", b"1e99", b"9" * 30, b"null")
SLOW_SECONDS = 5  # An input that takes more CPU time than this is a fault.
FAULT_KEY_LENGTH = 200  # Two faults that agree in this many characters are reported once.
_NUMBER = re.compile(rb"[\d.]*\d")


@dataclass(frozen=True)
class Target:
    """A good input, and the function that parses and uses a copy of it."""

    good: bytes
    use: Callable[[bytes], object]


def damaged(data: bytes, rng: random.Random) -> bytes:
    """Return the data with a few numbers or bytes changed, or with runs cut out or repeated."""
    for _ in range(rng.choice((1, 1, 2, 6))):
        # A high power favours the start, because headers matter most.
        at = int(len(data) * rng.random() ** rng.choice((1, 1, 6)))
        roll = rng.random()
        number = _NUMBER.search(data, at)
        is_text = data[:20].isascii() and b"\0" not in data[:20]
        if roll < 0.5 and number and is_text:
            # Changing only a number leaves text well formed, so that it gets further in.
            data = data[: number.start()] + rng.choice(NUMBERS) + data[number.end() :]
        elif roll < 0.85:
            byte = rng.choice((0, 127, 255, rng.randrange(256)))
            data = data[:at] + bytes([byte]) + data[at + 1 :]
        else:
            skip = rng.choice((-40, -1, 1, 40, len(data)))
            data = data[:at] + data[max(0, at + skip) :]
    return data


def _keys(data: bytes) -> None:
    """Decode a terminal's bytes in two reads, so that one sequence is cut in two."""
    decoder = Decoder()
    abilities = Abilities()
    for report in (*decoder.feed(data[:70]), *decoder.feed(data[70:]), *decoder.give_up()):
        if isinstance(report, Answer):
            abilities = abilities.told(report)
    assert abilities.finest_cells


def _play(world: World, renderer: Renderer) -> None:
    """Play a few ticks and draw one frame, since a bad value may only show in use."""
    for _ in range(10):
        step(world, Command(forward=1, fire=True))
    renderer.view(world, Raster.of(40, 12))


def _zipped(manifest: bytes) -> bytes:
    """Return a zipped pack that has this manifest and one tiny level."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("pack/pack.toml"), manifest, zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("pack/one.toml"), 'map = "@.X"')
    return file.getvalue()


def _art_targets(stored: Callable[[bytes], Path]) -> dict[str, Target]:
    """Return a target for each kind of lump, and one for a whole WAD."""
    wad = Wad(sources.BAKED)
    picture = wad.read("TROOA1", "sprites") or b""
    png = Wad(sources.MYTHS).read("BOMBA1", "sprites") or b""
    sound = wad.read("DSPISTOL") or b""
    tune = wad.read(TITLE) or b""
    instruments = wad.read(INSTRUMENTS) or b""
    palette = lumps.decode_palette(wad.read("PLAYPAL") or b"")
    good_score = read_score(tune)
    good_instruments = read_instruments(instruments)

    def decode_picture(data: bytes) -> object:
        return lumps.decode_picture(data, palette)

    def play_tune(data: bytes) -> object:
        return list(islice(perform(read_score(data), good_instruments), 10))

    def play_instruments(data: bytes) -> object:
        return list(islice(perform(good_score, read_instruments(data)), 10))

    def survey(data: bytes) -> object:
        return Library([Wad(stored(data)), wad]).survey([], {})

    small_wad = stored(b"")
    tables = [(name, wad.read(name) or b"") for name in ("PNAMES", "TEXTURE1")]
    write_wad(small_wad, [*tables, ("S_START", b""), ("TROOA1", picture), ("S_END", b"")])
    return {
        "picture": Target(picture, decode_picture),
        "png": Target(png, decode_picture),
        "sound": Target(sound, lambda data: lumps.decode_sound(data, 22050)),
        "music": Target(tune, play_tune),
        "instruments": Target(instruments, play_instruments),
        "wad": Target(small_wad.read_bytes(), survey),
    }


def targets(folder: Path) -> dict[str, Target]:
    """Return every parser's target, by name. Their files are written in this folder."""
    renderer = Renderer(Library(sources.open_wads(None)))

    def stored(data: bytes) -> Path:
        path = folder / "input.zip"
        path.write_bytes(data)
        return path

    def replay(data: bytes) -> None:
        path = stored(gzip.compress(data, 1))
        timeline = read_replay(path).timeline
        with reading(path, "replay"):
            timeline.seek(timeline.end)
        _play(timeline.world, renderer)

    def save(data: bytes) -> None:
        path = stored(gzip.compress(data, 1))
        _play(read_save(path).world, renderer)

    def level(data: bytes) -> None:
        _play(new_world(read_level(stored(data))), renderer)

    def pack(data: bytes) -> None:
        review_pack(read_pack(stored(data)), BUILT_IN)

    manifest = b'levels = ["one.toml"]\n[[episodes]]\nlast = 1\n[types.a]\nbase = "imp"\nhp = 2'
    return {
        "keys": Target(TYPED, _keys),
        "level": Target((FIXTURES / "level-1-places.toml").read_bytes(), level),
        "manifest": Target(manifest, lambda data: pack(_zipped(data))),
        "zip": Target(_zipped(manifest), pack),
        "save": Target(gzip.decompress((FIXTURES / "save-2.save").read_bytes()), save),
        "replay": Target(gzip.decompress((FIXTURES / "replay-2.replay").read_bytes()), replay),
        **_art_targets(stored),
    }


def fault_of(target: Target, seed: int) -> str | None:
    """Try one damaged input. Return the traceback of an unexpected error, or None."""
    try:
        with warnings.catch_warnings(), suppress(BadFileError, StorageError, LumpError, WadError):
            warnings.simplefilter("error")  # A warning would be printed over the game.
            target.use(damaged(target.good, random.Random(seed)))
    except Exception:
        return traceback.format_exc(-3)
    return None


def _fuzz(name: str, target: Target, seconds: float, found: set[str]) -> None:
    """Try one seed after another for this long, and print each fault that is not in `found`."""
    target.use(target.good)
    seed = 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        seed += 1
        began = time.process_time()
        fault = fault_of(target, seed)
        if fault is None and time.process_time() - began > SLOW_SECONDS:
            fault = "it was slow"
        if fault and fault[:FAULT_KEY_LENGTH] not in found:
            found.add(fault[:FAULT_KEY_LENGTH])
            print(f"{name}, seed {seed}: {fault}")
    print(f"{name}: {seed} inputs", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seconds", type=float, default=60, help="for each parser")
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Compiled code checks no bounds unless it is asked to.
    prepare_to_draw()
    found: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        every = targets(Path(folder))
        for name in options.names or every:
            _fuzz(name, every[name], options.seconds, found)
    raise SystemExit(1 if found else 0)


if __name__ == "__main__":
    main()
