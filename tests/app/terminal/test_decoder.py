import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.terminal.decoder import Decoder
from app.terminal.reports import Focus, Key, Mouse, Paste, Reply

KEYS = [
    ("w", "w", "press"),
    ("W", "w", "press"),
    ("ц", "w", "press"),
    (" ", "space", "press"),
    ("\x03", "ctrl+c", "press"),
    ("\x1b[C", "right", "press"),
    ("\x1bOC", "right", "press"),
    ("\x1bOR", "f3", "press"),
    ("\x1b[R", "f3", "press"),
    ("\x1b[13~", "f3", "press"),
    ("\x1b[[C", "f3", "press"),
    ("\x1b[Z", "shift+tab", "press"),
    ("\x1b[1;1:3R", "f3", "release"),
    ("\x1b[1;1:2C", "right", "repeat"),
    ("\x1b[1;129:3C", "right", "release"),  # Num Lock
    ("\x1b[119;;119u", "w", "press"),
    ("\x1b[119;1:2;119u", "w", "repeat"),
    ("\x1b[119;1:3u", "w", "release"),
    ("\x1b[119;65;87u", "w", "press"),  # Caps Lock
    ("\x1b[1094::119;;1094u", "w", "press"),
    ("\x1b[122::119;;122u", "z", "press"),  # a Latin layout keeps its own letters
    ("\x1b[47:63;2;63u", "?", "press"),
    ("\x1b[57441;2u", "shift", "press"),
    ("\x1b[57400;129;49u", "1", "press"),
    ("\x1b[99;5u", "ctrl+c", "press"),
    ("\x1b[0;;229u", "å", "press"),  # text alone
    ("ö", "ö", "press"),
    ("\x1b[246::59;;246u", "ö", "press"),
    ("İ", "İ", "press"),
    ("\x1b[57442;5u", "ctrl", "press"),
    ("\x1b[27u", "escape", "press"),
    ("\x1b[87;17;119;1;0;1_", "w", "press"),
    ("\x1b[87;17;1094;0;128;1_", "w", "release"),
    ("\x1b[67;46;3;1;8;1_", "ctrl+c", "press"),
]
OTHERS = [
    ("\x1b[O", Focus(False)),
    ("\x1b[200~status sshd\r\x1b[A\x1b[201~", Paste("status sshd [A")),
    ("\x1b[0n", Reply("status")),
    ("\x1b[?31u", Reply("releases")),
    ("\x1b[?62;22c", Reply("device")),
    ("\x1b[?2026;2$y", Reply("sync")),
    ("\x1b[<0;5;3M", Mouse("down", 4, 2, 1)),
    ("\x1b[<35;5;3M", Mouse("move", 4, 2)),
    ("\x1b[<65;1;1M", Mouse("wheel-down", 0, 0)),
    ("".join(f"\x1b[0;0;{ord(c)};1;0;1_" for c in "\x1b[0n"), Reply("status")),
]


@pytest.mark.parametrize(("sent", "name", "kind"), KEYS)
def test_keys_are_named(sent, name, kind):
    (key,) = (report for report in Decoder().feed(sent.encode()) if isinstance(report, Key))
    assert (key.name, key.kind) == (name, kind)


@pytest.mark.parametrize(("sent", "report"), OTHERS)
def test_other_reports_are_understood(sent, report):
    assert Decoder().feed(sent.encode()) == [report]


def test_a_release_matches_its_press_although_shift_came_up_between():
    press, release = Decoder().feed(b"\x1b[49:33;2;33u\x1b[49;1:3u")
    assert press.identity == release.identity == "1"


def test_a_lone_escape_is_a_key_only_once_nothing_follows():
    decoder = Decoder()
    assert decoder.feed(b"\x1b") == []
    assert decoder.give_up() == [Key("escape")]


def test_a_protocol_without_releases_is_not_taken_for_one_with():
    assert Decoder().feed(b"\x1b[?1u") == []


FRAGMENTS = st.sampled_from([case[0].encode() for case in KEYS + OTHERS]) | st.binary(max_size=4)
DEBRIS = st.text("\x1b[;:<?0123456789uM_~O", max_size=12).map(str.encode)


@given(st.lists(FRAGMENTS | DEBRIS, max_size=12), st.integers(1, 7))
def test_any_bytes_cut_anywhere_decode_the_same(fragments, size):
    data, decoder = b"".join(fragments), Decoder()
    pieces = [r for at in range(0, len(data), size) for r in decoder.feed(data[at : at + size])]
    assert pieces == Decoder().feed(data)


def test_an_endless_sequence_does_not_block_later_keys():
    decoder = Decoder()
    decoder.feed(b"\x1b[" + b"9" * 5000)
    assert decoder.feed(b"\x1b[A")[-1] == Key("up")


def test_the_side_buttons_of_a_mouse_do_nothing():
    assert Decoder().feed(b"\x1b[<128;5;3M\x1b[<129;5;3m") == []


def test_only_a_key_that_will_be_released_is_lasting():
    decoder = Decoder()
    assert not decoder.feed(b"\x1b[A")[0].lasting
    keys = decoder.feed(b"\x1b[?31u\x1b[A\x1b[119u\x1b[0;;119uw")[1:]
    assert [key.lasting for key in keys] == [True, True, False, False]


def test_a_huge_or_unfinished_paste_is_kept_short_and_keys_work_after_it():
    decoder = Decoder()
    assert decoder.feed(b"\x1b[200~" + b"w" * 100_000) == []
    assert decoder.give_up() == [Paste("w" * 1000)]
    assert decoder.feed(b"w") == [Key("w", text="w")]


def test_a_paste_in_the_windows_input_mode_is_not_keys():
    keys = [*((0, c) for c in "\x1b[200~"), (87, "w"), (13, "\r"), *((0, c) for c in "\x1b[201~")]
    sent = "".join(f"\x1b[{key};0;{ord(c)};{down};0;1_" for key, c in keys for down in (1, 0))
    assert Decoder().feed(sent.encode()) == [Paste("w")]
