"""The settings file. A person may edit it, so their comments and order survive a change."""

import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.input.keymap import ACTIONS
from app.model.settings import Settings
from app.storage.files import StorageError, config_folder, exists, write_atomically
from app.terminal.key_names import MODIFIERS, NAMED, WHY_NO_MODIFIERS, name_of
from core.base.codec import field_types
from levels.problems import BadFileError, unknown
from levels.reader import require_format
from levels.toml.document import Document, parse_document, plain_name, read_document
from levels.toml.values import Values

FORMAT = 1
_NEW_FILE = f"# Hellcast's settings. Anything left out has its default.\nformat = {FORMAT}\n"
_OTHER_SPELLINGS = {
    "esc": "escape",
    "return": "enter",
    "control": "ctrl",
    "pgup": "pageup",
    "pgdn": "pagedown",
    " ": "space",
}


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings() -> tuple[Settings, list[str]]:
    """Whatever can be read, with defaults for the rest, and a line for each fault."""
    try:
        document = _open()
    except BadFileError as error:
        return Settings(), str(error).splitlines()
    settings, values = _interpret(document)
    return settings, str(document.error(values.problems)).splitlines()


def save_settings(changes: dict[str, Any]) -> None:
    import tomlkit  # only needed here, and slow to import
    from tomlkit.exceptions import TOMLKitError

    try:
        document = _open()
        before, values = _interpret(document)
        if values.problems:
            raise document.error(values.problems)
    except BadFileError as error:
        fault = str(error).splitlines()[0]
        raise StorageError(f"Not saved, so that your file is kept as it is: {fault}") from error
    try:
        text = tomlkit.parse(document.text.removesuffix("\n") + "\n")
        for name, value in {"format": FORMAT, **changes}.items():
            _put(text, name, value)
        written, values = _interpret(parse_document(text.as_string(), document.source))
    except (TOMLKitError, BadFileError):
        written = None
    if written != replace(before, **changes) or values.problems:
        cure = "change it there by hand"
        raise StorageError(f"Not saved, since {document.source} would not read back; {cure}")
    write_atomically(settings_path(), text.as_string().encode())


def _put(table: Any, name: str, value: Any) -> None:
    """Under the spelling that the file already uses, and key by key so that comments stay."""
    key = next((key for key in table if plain_name(key) == plain_name(name)), name)
    if not (isinstance(value, dict) and key in table):
        table[key] = value
        return
    for gone in [old for old in table[key] if plain_name(old) not in map(plain_name, value)]:
        del table[key][gone]
    for inner, item in value.items():
        _put(table[key], inner, item)


def _open() -> Document:
    path = settings_path()
    document = read_document(path) if exists(path) else parse_document(_NEW_FILE, str(path))
    require_format(document, FORMAT)
    return document


def _interpret(document: Document) -> tuple[Settings, Values]:
    values = Values()
    hints = {name: hint for name, hint in field_types(Settings).items() if name != "keys"}
    table = values.table((), document.data, ["format", "keys", *hints])
    keys = _read_keys(values, table.get("keys", {}))
    return Settings(**values.fields((), table, hints), keys=keys), values


def _read_keys(values: Values, written: Any) -> dict[str, tuple[str, ...]]:
    actions = {plain_name(action): action for action in ACTIONS}
    bound: dict[str, tuple[str, ...]] = {}
    owners: dict[str, str] = {}
    for name, given in values.table(("keys",), written, actions).items():
        faults, keys = len(values.problems), []
        for item in given if isinstance(given, list) else [given]:
            key = _key_named(str(item))
            bare = key.removeprefix("ctrl+").removeprefix("alt+")
            if key in MODIFIERS:
                values.fault(("keys", name), WHY_NO_MODIFIERS)
            elif len(bare) != 1 and bare not in NAMED:
                values.fault(
                    ("keys", name), unknown("key", key, sorted(NAMED, key=len, reverse=True))
                )
            elif owners.setdefault(key, actions[name]) != actions[name]:
                values.fault(("keys", name), f'"{key}" is also bound to {owners[key]}; keep one')
            keys.append(key)
        if len(values.problems) == faults:
            bound[actions[name]] = tuple(keys)
    return bound


def _key_named(written: str) -> str:
    """As the decoder names it."""
    text = unicodedata.normalize("NFC", written if written == " " else written.replace(" ", ""))
    if len(text) == 1 or text[-2:-1] == "+":
        text = text[:-1].lower() + name_of(text[-1])
    else:
        text = text.lower()
    return _OTHER_SPELLINGS.get(text, text)
