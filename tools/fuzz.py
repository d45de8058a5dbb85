"""Feeds each parser damaged copies of a good input. Only its own clear error may come out."""

import argparse
import gzip
import io
import random
import re
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from app.art import lumps, sources
from app.art.library import Library
from app.art.wad import LumpError, Wad, WadError, write_wad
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
TYPED = (
    "wé\x1b[1;1:3R\x1bOC\x1b[1094::119;;1094u\x1b[87;17;119;1;0;1_\x1b[<0;12;5M\x1b[M !!\x1b[?31u"
    "\x1b[200~pasted\x1b[201~\x1b[?62;4c\x1bP>|foot(1.13.1)\x1b\\\x1b_Gi=31;OK\x1b\\\x1b[6;16;8t"
    "\x1b[?1;0;256S\x1b[?2;0;999;999S\x1b[?2026;2$y"
).encode()
NUMBERS = (b"0", b"1", b"-1", b"2", b"7", b"255", b"0.5", b"99999", b"1e99", b"9" * 30, b"null")
SLOW_SECONDS = 5


@dataclass(frozen=True)
class Target:
    good: bytes
    use: Callable[[bytes], object]


def damaged(data: bytes, dice: random.Random) -> bytes:
    """In text, changing only a number leaves it well formed, so that it gets further in."""
    for _ in range(dice.choice((1, 1, 2, 6))):
        at = int(len(data) * dice.random() ** dice.choice((1, 1, 6)))  # headers matter most
        roll, number = dice.random(), re.compile(rb"[\d.]*\d").search(data, at)
        if roll < 0.5 and number and data[:20].isascii() and b"\0" not in data[:20]:
            data = data[: number.start()] + dice.choice(NUMBERS) + data[number.end() :]
        elif roll < 0.85:
            data = (
                data[:at]
                + bytes([dice.choice((0, 127, 255, dice.randrange(256)))])
                + data[at + 1 :]
            )
        else:
            data = data[:at] + data[max(0, at + dice.choice((-40, -1, 1, 40, len(data)))) :]
    return data


def _keys(data: bytes) -> None:
    decoder, abilities = Decoder(), Abilities()
    for report in (*decoder.feed(data[:70]), *decoder.feed(data[70:]), *decoder.give_up()):
        abilities = abilities.told(report) if isinstance(report, Answer) else abilities
    assert abilities.finest_cells


def _play(world: World, renderer: Renderer) -> None:
    for _ in range(10):
        step(world, Command(forward=1, fire=True))
    renderer.view(world, Raster.of(40, 12))


def _zipped(manifest: bytes) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("pack/pack.toml"), manifest, zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("pack/one.toml"), 'map = "@.X"')
    return file.getvalue()


def _art_targets(stored: Callable[[bytes], Path]) -> Iterator[tuple[str, Target]]:
    wad, myths = Wad(sources.BAKED), Wad(sources.MYTHS)
    picture, png = wad.read("TROOA1", "sprites") or b"", myths.read("BOMBA1", "sprites") or b""
    tune, voices, sound = (wad.read(name) or b"" for name in (TITLE, INSTRUMENTS, "DSPISTOL"))
    palette = lumps.decode_palette(wad.read("PLAYPAL") or b"")
    score, band = read_score(tune), read_instruments(voices)
    yield "picture", Target(picture, lambda data: lumps.decode_picture(data, palette))
    yield "png", Target(png, lambda data: lumps.decode_picture(data, palette))
    yield "sound", Target(sound, lambda data: lumps.decode_sound(data, 22050))
    yield "music", Target(tune, lambda data: [*islice(perform(read_score(data), band), 10)])
    yield (
        "instruments",
        Target(voices, lambda d: [*islice(perform(score, read_instruments(d)), 10)]),
    )
    tables = [(name, wad.read(name) or b"") for name in ("PNAMES", "TEXTURE1")]
    write_wad(path := stored(b""), [*tables, ("S_START", b""), ("TROOA1", picture), ("S_END", b"")])
    yield "wad", Target(path.read_bytes(), lambda d: Library([Wad(stored(d)), wad]).survey([]))


def targets(folder: Path) -> dict[str, Target]:
    renderer = Renderer(Library(sources.open_wads(None)))

    def stored(data: bytes) -> Path:
        (path := folder / "input.zip").write_bytes(data)
        return path

    def replay(data: bytes) -> None:
        timeline = read_replay(path := stored(gzip.compress(data, 1))).timeline
        with reading(path, "replay"):
            timeline.seek(timeline.end)
        _play(timeline.world, renderer)

    def save(data: bytes) -> None:
        _play(read_save(stored(gzip.compress(data, 1))).world, renderer)

    def pack(data: bytes) -> None:
        review_pack(read_pack(stored(data)), BUILT_IN)

    manifest = b'levels = ["one.toml"]\n[[episodes]]\nlast = 1\n[types.a]\nbase = "imp"\nhp = 2'
    level = (FIXTURES / "level-1-places.toml").read_bytes()
    return {
        "keys": Target(TYPED, _keys),
        "level": Target(level, lambda d: _play(new_world(read_level(stored(d))), renderer)),
        "manifest": Target(manifest, lambda data: pack(_zipped(data))),
        "zip": Target(_zipped(manifest), pack),
        "save": Target(gzip.decompress((FIXTURES / "save-2.save").read_bytes()), save),
        "replay": Target(gzip.decompress((FIXTURES / "replay-2.replay").read_bytes()), replay),
        **dict(_art_targets(stored)),
    }


def fault_of(target: Target, seed: int) -> str | None:
    try:
        with warnings.catch_warnings(), suppress(BadFileError, StorageError, LumpError, WadError):
            warnings.simplefilter("error")  # one would be printed over the game
            target.use(damaged(target.good, random.Random(seed)))
    except Exception:
        return traceback.format_exc(-3)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seconds", type=float, default=60, help="for each parser")
    options, found = parser.parse_args(), set[str]()
    with tempfile.TemporaryDirectory() as folder:
        every = targets(Path(folder))
        for name in options.names or every:
            every[name].use(every[name].good)
            seed, end = 0, time.monotonic() + options.seconds
            while time.monotonic() < end:
                seed, began = seed + 1, time.process_time()
                fault = fault_of(every[name], seed)
                if time.process_time() - began > SLOW_SECONDS:
                    fault = fault or "it was slow"
                if fault and fault[:200] not in found:
                    found.add(fault[:200])
                    print(f"{name}, seed {seed}: {fault}")
            print(f"{name}: {seed} inputs", flush=True)
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
