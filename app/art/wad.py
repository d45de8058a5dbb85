"""Reads and writes Doom's WAD container. The build uses this too, so it imports nothing heavy."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

MAX_BYTES = 512 * 1024 * 1024
MAX_LUMPS = 65_536
MAX_LUMP_BYTES = 4 * 1024 * 1024
# Any patches of a texture after so many are left out.
MAX_PATCHES = 64

_HEADER = struct.Struct("<4sii")
_ENTRY = struct.Struct("<ii8s")
_TEXTURE = struct.Struct("<8sihhih")
_PLACEMENT = struct.Struct("<hhh4x")
_NAME_BYTES = 8
# Markers such as S_START and S_END enclose a section. This gives the section for each prefix.
_SECTIONS = {"S": "sprites", "SS": "sprites", "F": "flats", "FF": "flats", "TX": "textures"}
_CURE = "give a Doom II-compatible .wad file"


class WadError(Exception):
    """A WAD cannot be used. The text names the file, the fault and the cure."""


class LumpError(Exception):
    """One lump cannot be used. The text says why."""


class Texture(Struct, frozen=True):
    """A wall texture's size, and the x, y and lump name of each patch that is painted on it."""

    width: int
    height: int
    patches: tuple[tuple[int, int, str], ...]


def lump_name(raw: bytes) -> str:
    """Return a name as it is looked up: without its padding, and in capitals."""
    return raw.split(b"\0")[0].decode("latin-1").upper()


class Wad:
    """A WAD file, of which only the directory is held in memory.

    `places` gives each lump's offset and length, by section and then by name, since a sprite or
    a flat may share its name with another lump. Lumps outside any section are under "".
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.places: dict[str, dict[str, tuple[int, int]]] = {
            section: {} for section in ("", *_SECTIONS.values())
        }
        try:
            size = path.stat().st_size
            directory = self._read_directory(size)
        except OSError as error:
            raise WadError(f"{path}: {error.strerror}; {_CURE}") from error
        self._index(directory, size)

    def _read_directory(self, size: int) -> bytes:
        if not self.path.is_file():
            raise WadError(f"{self.path}: not a file; {_CURE}")
        with self.path.open("rb") as file:
            header = file.read(_HEADER.size).ljust(_HEADER.size)
            magic, count, start = _HEADER.unpack(header)
            if magic not in (b"IWAD", b"PWAD"):
                raise WadError(f"{self.path}: not a WAD file; {_CURE}")
            if size > MAX_BYTES or count > MAX_LUMPS:
                raise WadError(f"{self.path}: over the limit of 512 MB or {MAX_LUMPS} lumps")
            if count < 0 or not 0 <= start <= size - count * _ENTRY.size:
                raise WadError(f"{self.path}: the directory is damaged or cut short; copy it again")
            file.seek(start)
            return file.read(count * _ENTRY.size)

    def _index(self, directory: bytes, size: int) -> None:
        section = ""
        for offset, length, raw_name in _ENTRY.iter_unpack(directory):
            name = lump_name(raw_name)
            prefix, _, marker = name.partition("_")
            if prefix in _SECTIONS and marker in ("START", "END"):
                section = _SECTIONS[prefix] if marker == "START" else ""
                continue
            # An empty lump is only a label, and its offset may be anything.
            if length == 0:
                continue
            if length < 0 or not 0 <= offset <= size - length:
                raise WadError(f"{self.path}: lump {name!a} lies outside the file; copy it again")
            self.places[section][name] = (offset, length)

    def read(self, name: str, section: str = "") -> bytes | None:
        """Return a lump's bytes, or None if the WAD does not have it."""
        place = self.places[section].get(name)
        if place is None:
            return None
        offset, length = place
        if length > MAX_LUMP_BYTES:
            raise LumpError(f"it is over the limit of {MAX_LUMP_BYTES // 2**20} MB")
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                return file.read(length)
        except OSError:
            # The file has gone since it was opened, so the lump falls back like a missing one.
            return None

    def textures(self, wanted: set[str], patch_names: bytes) -> dict[str, Texture]:
        """Return the wanted wall textures that this file defines. `patch_names` is PNAMES."""
        found = {}
        try:
            for table, start in self._texture_entries():
                name = lump_name(_TEXTURE.unpack_from(table, start)[0])
                if name in wanted and name not in found:
                    found[name] = _read_texture(table, start, patch_names)
        except (struct.error, LumpError) as error:
            raise WadError(f"{self.path}: the texture table is damaged; copy it again") from error
        return found

    def _texture_entries(self) -> Iterator[tuple[bytes, int]]:
        """Yield, for each texture, the table that defines it and where its definition starts."""
        for name in ("TEXTURE1", "TEXTURE2"):
            table = self.read(name)
            if not table:
                continue
            (count,) = struct.unpack_from("<I", table)
            for start in struct.unpack_from(f"<{min(count, MAX_LUMPS)}I", table, 4):
                yield table, start


def _read_texture(table: bytes, start: int, patch_names: bytes) -> Texture:
    _, _, width, height, _, count = _TEXTURE.unpack_from(table, start)
    first = start + _TEXTURE.size
    placements = table[first : first + min(count, MAX_PATCHES) * _PLACEMENT.size]
    patches = []
    for x, y, number in _PLACEMENT.iter_unpack(placements):
        # PNAMES begins with a count of four bytes.
        at = 4 + number * _NAME_BYTES
        patches.append((x, y, lump_name(patch_names[at : at + _NAME_BYTES])))
    return Texture(width, height, tuple(patches))


def write_wad(path: Path, lumps: Iterable[tuple[str, bytes]]) -> None:
    """Write named lumps, in order, as an add-on WAD."""
    body = bytearray()
    directory = bytearray()
    for name, data in lumps:
        directory += _ENTRY.pack(_HEADER.size + len(body), len(data), name.encode("latin-1"))
        body += data
    header = _HEADER.pack(b"PWAD", len(directory) // _ENTRY.size, _HEADER.size + len(body))
    path.write_bytes(header + body + directory)
