"""Files as people really save them read the same as clean ones, and their text stays text."""

import codecs
import re
import unicodedata

import pytest

from levels.problems import BadFileError
from levels.reader import parse_level, read_level
from tests.levels.sample import SAMPLE, complaints, edited

MAP = re.search('"""\n(.*\n)"""', SAMPLE, re.DOTALL)[1]


def indented(prefix):
    return "".join(prefix + row for row in MAP.splitlines(keepends=True))


SAVED = {
    "CRLF": SAMPLE.replace("\n", "\r\n").encode(),
    "CR alone": SAMPLE.replace("\n", "\r").encode(),
    "CRLF converted twice": SAMPLE.replace("\n", "\r\r\n").encode(),
    "byte-order mark": SAMPLE.encode("utf-8-sig"),
    "UTF-16 from Notepad": codecs.BOM_UTF16_LE + SAMPLE.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + SAMPLE.encode("utf-16-be"),
    "UTF-16 without a mark": SAMPLE.encode("utf-16-le"),
    "DOS end of file": SAMPLE.encode() + b"\x1a",
}
TYPED = {
    "indented map": edited(MAP, indented("    ") + "    "),
    "tab-indented map": edited(MAP, indented("\t")),
    "top row after the quotes": edited("\n" + MAP, indented("    ").lstrip()),
    "all indented": SAMPLE.replace("\n", "\n  "),
    "trailing spaces": SAMPLE.replace("\n", " \t\n"),
    "blank lines round the map": edited(MAP, f"\n  \n{MAP}\n\n"),
    "uneven rows": edited("##T#######", "##T").replace("D....#", "D...."),
    "map as a list": edited(f'"""\n{MAP}"""', str(MAP.split())),
    "literal quotes": SAMPLE.replace('"""', "'''"),
    "lower-case map": edited(MAP, MAP.lower()),
    "letter case": edited('"imp"', '"Imp"').replace("[player]", "[Player]").replace("hp", "HP"),
    "stray spaces": edited('"blue_key"', '" Blue  Key "').replace('"crypt"', '"crypt "'),
    "hyphens": edited("max_alive", "max-alive"),
    "2.0 for 2": SAMPLE.replace("= 2\n", "= 2.0\n").replace("[2, 0]", "[2.0, 0.0]"),
    "no-break spaces": SAMPLE.replace(" = ", "\xa0=\xa0"),
    "zero-width spaces": edited("#@.", "#@\u200b.").replace('"imp"', '"\u200bimp"'),
    "full-width letters": edited('"blue"', '"ｂｌｕｅ"'),
    "separate accents": unicodedata.normalize("NFD", SAMPLE),
    "single brackets": edited("[[pickups]]", "[pickups]"),
}


@pytest.mark.parametrize("form", [*SAVED, *TYPED])
def test_it_reads_the_same_as_a_clean_file(tmp_path, form):
    path = tmp_path / "my.toml"
    path.write_bytes(SAVED.get(form) or TYPED[form].encode())
    assert read_level(path) == parse_level(SAMPLE)


def test_space_before_a_row_that_is_set_in_is_wall():
    assert parse_level('map = """\n  ###\n###@#\n"""').rows == ("#####", "###@#")


def test_lines_are_counted_the_same_with_crlf_and_blank_lines_before_the_map():
    text = edited(MAP, "\n\n" + MAP.replace("D", "?")).replace("\n", "\r\n")
    assert complaints(text)[0].startswith('my.toml:13: map: unknown map character "?"')


def test_an_old_code_page_is_named_as_the_cause(tmp_path):
    path = tmp_path / "my.toml"
    path.write_bytes(SAMPLE.encode("cp1252"))
    with pytest.raises(BadFileError, match=r"my\.toml:2: .*save the file as UTF-8"):
        read_level(path)


def test_markup_in_a_name_is_kept_as_written():
    assert parse_level(edited("Café cellar", "[/bold] [red]x")).name == "[/bold] [red]x"


def test_an_escape_code_in_a_name_is_spelt_out():
    level = parse_level(edited("Café cellar", r"a\u001b[2J\u009b\u202e") + r'name = "\u0007"')
    assert (level.name, level.types["cinder"].name) == (r"a\x1b[2J\x9b\u202e", r"\x07")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"imp"', r'"\u001b[2J"'),
        ("depth", r'"\u001b[2J"'),
        ("types.cinder", r'types."\u001b[2J"'),
        ("#@.", r"#@\u001b"),
        ("Café", "\x1b[2J"),
    ],
)
def test_an_escape_code_never_reaches_a_message(old, new):
    assert all(line.isprintable() for line in complaints(edited(old, new)))
