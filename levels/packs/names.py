"""The names of the files in a pack.

They are matched as the file systems of Windows and macOS match them, so that a pack which works
for its author works everywhere, zipped or not.
"""

import unicodedata
from pathlib import PurePosixPath, PureWindowsPath

from levels.toml.prose import clean

MANIFEST = "pack.toml"

MAC_METADATA = "__macosx"  # The Finder adds a folder of this name to a zip.


def inside(name: str) -> str | None:
    """Return the name as a relative path, or None if it leads out of the pack."""
    path = as_path(name)
    is_absolute = path.is_absolute() or PureWindowsPath(name).drive
    if is_absolute or ".." in path.parts or not path.parts or "\0" in name:
        return None
    return str(path)


def folded(name: str) -> str:
    """Return the form in which the names of files are compared."""
    visible = " ".join(clean(name).split())
    return unicodedata.normalize("NFC", str(as_path(visible))).casefold()


def as_path(name: str) -> PurePosixPath:
    """Return the name as a path, whichever way its slashes lean."""
    return PurePosixPath(name.replace("\\", "/"))
