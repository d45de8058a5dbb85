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
from levels.problems import BadFileError, Problem, unknown
from levels.toml import edit
from levels.toml.document import (
    Document,
    decode_text,
    encoding_of,
    parse_document,
    plain_name,
    read_bytes,
)
from levels.toml.values import Values, require_format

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
    """Return what can be read, with defaults for the rest, and a line about each problem."""
    try:
        text, _ = _read_text()
        document = _parse(text)
    except BadFileError as error:
        return Settings(), error.lines
    settings, problems = _interpret(document)
    return settings, document.error(problems).lines


def save_settings(changes: dict[str, Any]) -> None:
    """Write the changes into the file, or raise `StorageError` and leave it as it is."""
    try:
        text, encoding = _read_text()
        before = _settings_in(text)
    except BadFileError as error:
        message = f"Not saved, so that your file is kept as it is: {error.lines[0]}"
        raise StorageError(message) from error
    text = _edited(text, before, changes)
    try:
        reads_back = _settings_in(text) == replace(before, **changes)
    except BadFileError:
        reads_back = False
    if not reads_back:
        cure = "change it there by hand"
        raise StorageError(f"Not saved, since {settings_path()} would not read back; {cure}")
    write_atomically(settings_path(), text.encode(encoding))


def _edited(text: str, before: Settings, changes: dict[str, Any]) -> str:
    text = edit.put(text, ("format",), FORMAT)
    for name, value in changes.items():
        # Given the old bindings, `put` leaves alone the lines of those that have not changed.
        text = edit.put(text, (name,), value, old=getattr(before, name))
    return text


def _read_text() -> tuple[str, str]:
    """Return the file's text and its encoding, or those of a new file if there is none."""
    path = settings_path()
    if not exists(path):
        return _NEW_FILE, "utf-8"
    raw = read_bytes(path)
    return decode_text(raw, str(path)), encoding_of(raw)


def _parse(text: str) -> Document:
    document = parse_document(text, str(settings_path()))
    require_format(document, FORMAT)
    return document


def _settings_in(text: str) -> Settings:
    """Return the settings in a text, or raise `BadFileError` if it has any problem at all."""
    document = _parse(text)
    settings, problems = _interpret(document)
    if problems:
        raise document.error(problems)
    return settings


def _interpret(document: Document) -> tuple[Settings, list[Problem]]:
    values = Values()
    hints = {name: hint for name, hint in field_types(Settings).items() if name != "keys"}
    table = values.table((), document.data, ["format", "keys", *hints])
    keys = _read_bindings(values, table.get("keys", {}))
    return Settings(**values.fields((), table, hints), keys=keys), values.problems


def _read_bindings(values: Values, written: Any) -> dict[str, tuple[str, ...]]:
    """Return the keys of each action in the `[keys]` table, leaving out those with a problem."""
    actions = {plain_name(action): action for action in ACTIONS}
    bindings = {}
    action_of_key: dict[str, str] = {}
    for name, given in values.table(("keys",), written, actions).items():
        action = actions[name]
        items = given if isinstance(given, list) else [given]
        keys = tuple(_key_named(str(item)) for item in items)
        is_sound = True
        for key in keys:
            problem = _why_not_a_key(key)
            if problem is None and action_of_key.setdefault(key, action) != action:
                problem = f'"{key}" is also bound to {action_of_key[key]}; keep one'
            if problem:
                values.fault(("keys", name), problem)
                is_sound = False
        if is_sound:
            bindings[action] = keys
    return bindings


def _why_not_a_key(key: str) -> str | None:
    if key in MODIFIERS:
        return WHY_NO_MODIFIERS
    bare = key.removeprefix("ctrl+").removeprefix("alt+")
    if len(bare) != 1 and bare not in NAMED:
        return unknown("key", key, sorted(NAMED, key=len, reverse=True))
    return None


def _key_named(written: str) -> str:
    """Return the name that the terminal's decoder gives to a key, from how a person wrote it."""
    if written != " ":
        written = written.replace(" ", "")
    text = unicodedata.normalize("NFC", written)
    ends_in_one_character = len(text) == 1 or text[-2:-1] == "+"
    name = text[:-1].lower() + name_of(text[-1]) if ends_in_one_character else text.lower()
    return _OTHER_SPELLINGS.get(name, name)
