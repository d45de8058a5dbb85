"""A pack as text. A save carries it whole, so a game outlasts the pack's files."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from core.ai.built_in import BUILT_IN
from core.base.bounds import between
from core.base.codec import field_types
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.level import UNTITLED, Level
from core.space import tiles
from levels.checking.review import review_types
from levels.packs.files import MANIFEST, FileReader, inside, open_pack
from levels.problems import BadFileError, Problem, printable
from levels.reader import Catalog, playable, require_format, review_level
from levels.reading.own_types import read_types
from levels.toml.document import Document, decode_text, parse_document, read_document
from levels.toml.values import Values

FORMAT = 1
MAX_LEVELS, MAX_BYTES = 200, 4 * 2**20  # the second, for all of them together


@dataclass(frozen=True, slots=True)
class Episode:
    name: str = ""
    last: Annotated[int, between(1, MAX_LEVELS)] = MAX_LEVELS  # its last level
    ending: str = ""  # shown after that


@dataclass(frozen=True, slots=True)
class Manifest:
    name: str = ""
    author: str = ""
    levels: tuple[str, ...] = ()
    ending: str = ""
    credits: str = ""
    episodes: tuple[Episode, ...] = ()


@dataclass(frozen=True, slots=True)
class Pack:
    source: str
    about: Manifest
    manifest: str
    texts: tuple[str, ...]  # of its levels

    @property
    def is_sound(self) -> bool:
        """As one that has come out of a save."""
        about = self.about
        words = [about.name, about.author, about.ending, about.credits]
        words += (episode.name + episode.ending for episode in about.episodes)
        return (
            0 < len(self.texts) == len(about.levels) <= MAX_LEVELS and "".join(words).isprintable()
        )

    def catalog(self, repertoire: Repertoire) -> Catalog:
        return _read_manifest(
            parse_document(self.manifest, f"{self.source}/{MANIFEST}"), repertoire
        )[1]

    def document(self, number: int) -> Document:
        return parse_document(
            self.texts[number - 1], f"{self.source}/{self.about.levels[number - 1]}"
        )

    def level(self, number: int, repertoire: Repertoire = BUILT_IN) -> Level:
        """They count from 1."""
        level = playable(self.document(number), repertoire, self.catalog(repertoire))
        return named(level, self.about.levels[number - 1])

    def episode_of(self, number: int) -> Episode | None:
        return next((episode for episode in self.about.episodes if episode.last >= number), None)


def named(level: Level, file: str) -> Level:
    """After its file, if it gives no name."""
    return replace(level, name=printable(Path(file).stem)) if level.name == UNTITLED else level


def read_pack(path: Path, repertoire: Repertoire = BUILT_IN) -> Pack:
    """Its levels are read, but not yet checked."""
    source = str(path.parent if path.name.lower() == MANIFEST else path)
    return pack_from(open_pack(path), source, repertoire)


def pack_from(read_file: FileReader, source: str, repertoire: Repertoire = BUILT_IN) -> Pack:
    manifest = decode_text(read_file(MANIFEST), f"{source}/{MANIFEST}")
    document = parse_document(manifest, f"{source}/{MANIFEST}")
    about, _ = _read_manifest(document, repertoire)
    texts, faults, size = [], [], 0
    for name in about.levels:
        try:
            size += len(raw := read_file(name))
            texts.append(decode_text(raw, f"{source}/{name}"))
        except BadFileError as error:
            faults.append(Problem(str(error), ("levels",)))
        if size > MAX_BYTES:
            raise document.error([Problem("together they are over the limit of 4 MB", ("levels",))])
    if faults:
        raise document.error(faults)
    return Pack(
        source,
        replace(about, name=about.name or printable(Path(source).stem)),
        manifest,
        tuple(texts),
    )


def _read_manifest(document: Document, repertoire: Repertoire) -> tuple[Manifest, Catalog]:
    require_format(document, FORMAT)
    values, hints = Values(repertoire.tasks), field_types(Manifest)
    top = values.table((), document.data, ["format", *hints, "types"])
    read: dict[str, Any] = values.fields((), top, hints)
    catalog = read_types(values, top.get("types", {}), CATALOG)
    if not 0 < len(names := read.get("levels", ())) <= MAX_LEVELS and not values.problems:
        values.fault(("levels",), f'list from 1 to {MAX_LEVELS}, as in levels = ["one.toml"]')
    for name in (name for name in names if inside(name) is None):
        values.fault(("levels",), f'"{name}" is outside the pack; move it in, beside {MANIFEST}')
    if values.problems:
        raise document.error(values.problems)
    return replace(Manifest(**read), levels=tuple(filter(None, map(inside, names)))), catalog


def review_pack(pack: Pack, repertoire: Repertoire) -> tuple[list[str], list[str]]:
    """The faults and the warnings of all of it. Each level must be one that can be left."""
    catalog, faults = pack.catalog(repertoire), list[str]()
    own = (kind for kind in catalog.values() if kind != CATALOG.get(kind.id))
    manifest = parse_document(pack.manifest, f"{pack.source}/{MANIFEST}")
    warnings = manifest.error(list(review_types(own, repertoire))).lines
    for number in range(1, len(pack.texts) + 1):
        try:
            level, said = review_level(document := pack.document(number), repertoire, catalog)
            warnings += said
            if tiles.EXIT not in "".join(level.rows):
                raise document.error(
                    [Problem("it has no exit, so the pack cannot be finished; draw an X", ("map",))]
                )
        except BadFileError as error:
            faults += error.lines
    return faults, warnings


def catalog_beside(path: Path, repertoire: Repertoire) -> Catalog:
    """The types of the pack that lists this level, if it lies beside one."""
    try:
        document = read_document(path.parent / MANIFEST)
    except BadFileError:
        return CATALOG
    listed = Values().table((), document.data, None).get("levels")
    names = map(inside, map(str, listed)) if isinstance(listed, list) else ()
    return _read_manifest(document, repertoire)[1] if path.name in names else CATALOG
