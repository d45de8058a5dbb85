"""Writes CSV files that open properly in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from app.storage.files import write_atomically

Field = str | int | float | None

_MONTH = (
    r"january|february|march|april|may|june|july|august|september|october|november|december"
    r"|jan|feb|mar|apr|jun|jul|aug|sept|sep|oct|nov|dec"
)
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NUMBER_DATE_OR_TRUTH = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%$€£()+e-]|{_MONTH}|[ap]m)++|true|false", re.IGNORECASE
)


def write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[Field]]) -> None:
    """Write a table, whole or not at all. Numbers stay numbers, and text stays text."""
    page = io.StringIO(newline="")
    writer = csv.writer(page)
    writer.writerow(headings)
    for row in rows:
        writer.writerow(as_text(field) if isinstance(field, str) else field for field in row)
    # Without a byte order mark, Excel reads the file in the system's old code page.
    write_atomically(path, page.getvalue().encode("utf-8-sig", "backslashreplace"))


def as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run, or turn into something else."""
    if _FORMULA.match(text) or _NUMBER_DATE_OR_TRUTH.fullmatch(text):
        text = f"'{text}"
    # Where the comma is the decimal mark, a spreadsheet begins a new cell at each semicolon.
    return re.sub(r';(?=[\s"]*[=+\-@])', ";'", text)
