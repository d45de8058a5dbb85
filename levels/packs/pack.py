"""A pack as text. A save carries it whole, so a game outlasts the pack's files."""

import os
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Annotated

from core.ai.built_in import BUILT_IN
from core.base.bounds import between
from core.base.codec import field_types
from core.base.text import is_showable
from core.behaviour import Repertoire
from core.catalog import CATALOG
from core.catalog.arsenal import arsenal_with
from core.level import UNTITLED, Level
from core.space import tiles
from levels.checking.type_review import review_types
from levels.checking.weapon_review import review_figures
from levels.packs.files import FileReader, is_manifest, open_pack
from levels.packs.folder import is_folder, manifest_in
from levels.packs.names import MANIFEST, folded, inside
from levels.problems import BadFileError, Problem, printable, spell_out
from levels.reader import Catalog, playable, review_level
from levels.reading.own_types import PackTypes, changed_types, read_types, weapon_changes_of
from levels.reading.weapons import TOP_KEYS, read_weapons
from levels.toml.document import Document, decode_text, parse_document, read_document
from levels.toml.prose import clean, plain_line
from levels.toml.values import Values, require_format

FORMAT = 1
MAX_LEVELS = 200
MAX_TOTAL_BYTES = 4 * 2**20  # This is for all of a pack's levels together.


@dataclass(frozen=True, slots=True)
class Episode:
    name: str = ""
    last: Annotated[int, between(1, MAX_LEVELS)] = MAX_LEVELS  # This is its last level's number.
    ending: str = ""  # It is shown after that level.


@dataclass(frozen=True, slots=True)
class Manifest:
    """Holds what a pack.toml says, apart from its types and weapons."""

    name: str = ""
    author: str = ""
    levels: tuple[str, ...] = ()
    ending: str = ""
    credits: str = ""
    episodes: tuple[Episode, ...] = ()


@dataclass(frozen=True, slots=True)
class Pack:
    """A pack whose files have been read. Its levels are numbered from 1."""

    source: str  # Messages call the pack by this name.
    about: Manifest
    manifest: str  # This is the text of pack.toml.
    texts: tuple[str, ...]  # These are the texts of its levels.
    score_name: str | None = None  # Its scores are kept under this, or if None, under its name.

    @property
    def is_sound(self) -> bool:
        """Say whether a pack that has come out of a save is whole, and safe to show."""
        about = self.about
        words = [about.name, about.author, about.ending, about.credits]
        words += [episode.name + episode.ending for episode in about.episodes]
        is_whole = 0 < len(self.texts) == len(about.levels) <= MAX_LEVELS
        return is_whole and is_showable("".join(words))

    def manifest_document(self) -> Document:
        return parse_document(self.manifest, f"{self.source}/{MANIFEST}")

    def catalog(self, repertoire: Repertoire) -> Catalog:
        """Return the enemy types that all of its levels start with."""
        return _read_types(self.manifest_document(), repertoire)

    def document(self, number: int) -> Document:
        file = self.about.levels[number - 1]
        return parse_document(self.texts[number - 1], f"{self.source}/{file}")

    def level(self, number: int, repertoire: Repertoire = BUILT_IN) -> Level:
        level = playable(self.document(number), repertoire, self.catalog(repertoire))
        file = self.about.levels[number - 1]
        return _with_default_name(level, file, plain_file=plain_line(clean(file)))

    def episode_of(self, number: int) -> Episode | None:
        """Return the episode that a level belongs to, or None."""
        return next((episode for episode in self.about.episodes if episode.last >= number), None)


def named(level: Level, file: str) -> Level:
    """Return the level, named after its file if it gives no name of its own."""
    return _with_default_name(level, file, plain_file=file)


def _with_default_name(level: Level, file: str, plain_file: str) -> Level:
    if level.name != UNTITLED:
        return level
    name = printable(PurePath(file).stem)
    plain = spell_out(PurePath(plain_file).stem)
    if name == plain:
        return replace(level, name=name)
    return replace(level, name=name, plain_text=level.plain_text | {name: plain})


def read_pack(path: Path, repertoire: Repertoire = BUILT_IN) -> Pack:
    """Read a pack from its folder, its zip or its manifest. Its levels are not yet checked."""
    home = path.parent if is_manifest(path) else path
    # Making the path absolute gives a name to "." and "..", and leaves a link its own name.
    whole = PurePath(os.path.abspath(home))  # noqa: PTH100
    title = whole.name if is_folder(home) else whole.stem
    return pack_from(open_pack(path), str(home), repertoire, title)


def pack_from(
    read_file: FileReader, source: str, repertoire: Repertoire = BUILT_IN, title: str = ""
) -> Pack:
    """Read a pack's files. It takes the `title` if its manifest gives no name."""
    manifest_source = f"{source}/{MANIFEST}"
    manifest = decode_text(read_file(MANIFEST), manifest_source)
    document = parse_document(manifest, manifest_source)
    values = Values(repertoire.tasks, repertoire.pathfinders)
    about, _ = _read_manifest(values, document)
    # Stored scores have a pack with no name under the stem of its path, as that was typed.
    score_name = values.plain_text.get(about.name, about.name) or spell_out(PurePath(source).stem)
    return Pack(
        source=printable(source),  # A save cannot hold a name that is not UTF-8.
        about=replace(about, name=about.name or printable(title)),
        manifest=manifest,
        texts=_read_levels(read_file, source, about, document),
        score_name=score_name,
    )


def _read_levels(
    read_file: FileReader, source: str, about: Manifest, manifest: Document
) -> tuple[str, ...]:
    texts = []
    problems = []
    size = 0
    for name in about.levels:
        try:
            raw = read_file(name)
            size += len(raw)
            texts.append(decode_text(raw, f"{source}/{name}"))
        except BadFileError as error:
            problems.append(Problem(str(error), ("levels",)))
        if size > MAX_TOTAL_BYTES:
            raise manifest.error([Problem("together they are over the limit of 4 MB", ("levels",))])
    if problems:
        raise manifest.error(problems)
    return tuple(texts)


def _read_manifest(values: Values, document: Document) -> tuple[Manifest, Catalog]:
    require_format(document, FORMAT)
    hints = field_types(Manifest)
    top = values.table((), document.data, ["format", *hints, "types", *TOP_KEYS])
    types = read_types(values, top.get("types", {}), CATALOG)
    weapon_changes = read_weapons(values, top, {})
    catalog = PackTypes(types, dict(values.plain_text), weapon_changes)
    about = Manifest(**values.fields((), top, hints))
    if not 0 < len(about.levels) <= MAX_LEVELS and not values.problems:
        values.fault(("levels",), f'list from 1 to {MAX_LEVELS}, as in levels = ["one.toml"]')
    files = []
    for name in about.levels:
        if file := inside(name):
            files.append(file)
        else:
            cure = f"move it in, beside {MANIFEST}"
            values.fault(("levels",), f'"{name}" is outside the pack; {cure}')
    if values.problems:
        raise document.error(values.problems)
    return replace(about, levels=tuple(files)), catalog


def _read_types(manifest: Document, repertoire: Repertoire) -> Catalog:
    _, catalog = _read_manifest(Values(repertoire.tasks, repertoire.pathfinders), manifest)
    return catalog


def review_pack(pack: Pack, repertoire: Repertoire) -> tuple[list[str], list[str]]:
    """Return the faults and the warnings of a whole pack. Each of its levels must have an exit."""
    catalog = pack.catalog(repertoire)
    problems = list(review_types(changed_types(catalog, CATALOG), repertoire))
    changes = weapon_changes_of(catalog)
    manifest = pack.manifest_document()
    problems += review_figures(arsenal_with(changes), manifest.data)
    warnings = manifest.error(problems).lines
    faults = []
    for number in range(1, len(pack.texts) + 1):
        try:
            document = pack.document(number)
            level, about_level = review_level(document, repertoire, catalog)
        except BadFileError as error:
            faults += error.lines
            continue
        warnings += about_level
        if tiles.EXIT not in "".join(level.rows):
            message = "it has no exit, so the pack cannot be finished; draw an X"
            faults += document.error([Problem(message, ("map",))]).lines
    return faults, warnings


def catalog_beside(path: Path, repertoire: Repertoire) -> Catalog:
    """Return the types of a pack.toml beside the level that lists it, or else the catalog."""
    manifest = manifest_in(path.parent)
    if manifest is None:
        return CATALOG
    try:
        document = read_document(manifest)
    except BadFileError:
        return CATALOG
    listed = Values().table((), document.data, None).get("levels", [])
    names = listed if isinstance(listed, list) else [listed]
    if folded(path.name) not in (folded(str(name)) for name in names):
        return CATALOG
    return _read_types(document, repertoire)
