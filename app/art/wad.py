"""Reads and writes Doom's WAD container. The build uses this too, so it imports nothing heavy."""

import struct
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

MAX_BYTES = 512 * 1024 * 1024
MAX_LUMPS = 65_536
MAX_LUMP_BYTES = 4 * 1024 * 1024
_HEADER, _ENTRY = struct.Struct("<4sii"), struct.Struct("<ii8s")
_TEXTURE, _PLACEMENT = struct.Struct("<8sihhih"), struct.Struct("<hhh4x")
_SECTIONS = {"S": "sprites", "SS": "sprites", "F": "flats", "FF": "flats", "TX": "textures"}
_CURE = "give a Doom II-compatible .wad file"


class WadError(Exception):
    """Its text names the file, the fault and the cure."""


class LumpError(Exception):
    """Its text says why one lump cannot be used."""


class Texture(Struct, frozen=True):
    width: int
    height: int
    patches: tuple[tuple[int, int, str], ...]  # x, y, lump


def lump_name(raw: bytes) -> str:
    return raw.split(b"\0")[0].decode("latin-1").upper()


class Wad:
    """Only the directory is held in memory. Sprites and flats have names of their own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.places: dict[str, dict[str, tuple[int, int]]] = {
            section: {} for section in ("", *_SECTIONS.values())
        }
        try:
            self._read_directory()
        except OSError as error:
            raise WadError(f"{path}: {error.strerror}; {_CURE}") from error

    def _read_directory(self) -> None:
        size = self.path.stat().st_size
        if not self.path.is_file():
            raise WadError(f"{self.path}: not a file; {_CURE}")
        with self.path.open("rb") as file:
            magic, count, start = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size))
            if magic not in (b"IWAD", b"PWAD"):
                raise WadError(f"{self.path}: not a WAD file; {_CURE}")
            if size > MAX_BYTES or count > MAX_LUMPS:
                raise WadError(f"{self.path}: over the limit of 512 MB or {MAX_LUMPS} lumps")
            if count < 0 or not 0 <= start <= size - count * _ENTRY.size:
                raise WadError(f"{self.path}: the directory is damaged or cut short; copy it again")
            file.seek(start)
            directory = file.read(count * _ENTRY.size)
        section = ""
        for offset, length, raw in _ENTRY.iter_unpack(directory):
            name = lump_name(raw)
            prefix, _, marker = name.partition("_")
            if prefix in _SECTIONS and marker in ("START", "END"):
                section = _SECTIONS[prefix] if marker == "START" else ""
            elif length < 0 or (length and not 0 <= offset <= size - length):
                raise WadError(f"{self.path}: lump {name!a} lies outside the file; copy it again")
            elif length:
                self.places[section][name] = offset, length

    def read(self, name: str, section: str = "") -> bytes | None:
        if (place := self.places[section].get(name)) is None:
            return None
        if place[1] > MAX_LUMP_BYTES:
            raise LumpError(f"it is over the limit of {MAX_LUMP_BYTES // 2**20} MB")
        try:
            with self.path.open("rb") as file:
                file.seek(place[0])
                return file.read(place[1])
        except OSError:  # it has gone since it was opened: the lump falls back like a missing one
            return None

    def textures(self, wanted: set[str], patch_names: bytes) -> dict[str, Texture]:
        """The wanted wall textures that this file defines."""
        found = {}
        try:
            for table in filter(None, map(self.read, ("TEXTURE1", "TEXTURE2"))):
                (count,) = struct.unpack_from("<I", table)
                for start in struct.unpack_from(f"<{min(count, MAX_LUMPS)}I", table, 4):
                    raw, _, width, height, _, patches = _TEXTURE.unpack_from(table, start)
                    if (name := lump_name(raw)) in wanted and name not in found:
                        first = start + _TEXTURE.size
                        data = table[first : first + min(patches, 64) * _PLACEMENT.size]
                        placed = tuple(
                            (x, y, lump_name(patch_names[4 + 8 * number : 12 + 8 * number]))
                            for x, y, number in _PLACEMENT.iter_unpack(data)
                        )
                        found[name] = Texture(width, height, placed)
        except (struct.error, LumpError) as error:
            raise WadError(f"{self.path}: the texture table is damaged; copy it again") from error
        return found


def write_wad(path: Path, lumps: Iterable[tuple[str, bytes]]) -> None:
    body, directory = bytearray(), bytearray()
    for name, data in lumps:
        directory += _ENTRY.pack(_HEADER.size + len(body), len(data), name.encode("latin-1"))
        body += data
    header = _HEADER.pack(b"PWAD", len(directory) // _ENTRY.size, _HEADER.size + len(body))
    path.write_bytes(header + body + directory)
