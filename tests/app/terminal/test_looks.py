"""Finding out what a terminal can draw, and drawing it, on a pseudo-terminal."""

import base64
import re
import signal
import sys
from pathlib import Path

import pytest

from app.model.settings import Settings
from app.storage.settings_file import load_settings
from app.terminal.abilities import Abilities
from app.terminal.decoder import Decoder
from app.terminal.detect import choose_display
from app.terminal.reports import Answer, Reply
from tests.app.running import hellcast
from tests.looking import freedoom

NAMED = "\x1bP>|{}\x1b\\\x1b[6;15;7t".format
KITTY = "\x1b_Gi=31;OK\x1b\\\x1b_Gi=32;{}\x1b\\".format
SIXEL = "\x1b[?62;4;22c"


@pytest.mark.parametrize(
    ("replies", "cells", "pixels"),
    [
        ("", "half", None),
        (NAMED("kitty(0.26.5)") + KITTY("OK"), "sextant", "kitty-shared"),
        (NAMED("kitty(0.40.0)") + KITTY("EBADF:no such file"), "octant", "kitty"),
        (NAMED("foot(1.13.1)") + SIXEL, "sextant", "sixel"),
        (NAMED("foot(1.20.2)"), "octant", None),
        (NAMED("ghostty 1.2.0"), "octant", None),
        (NAMED("VTE(7600)"), "sextant", None),
        (NAMED("tmux 3.3a"), "half", None),
        (NAMED("XTerm(379)") + SIXEL + "\x1b[?1;0;16S", "half", None),
        (NAMED("XTerm(379)") + SIXEL + "\x1b[?2;0;300;300S", "half", None),
        (SIXEL, "half", None),
        (NAMED("tmux 3.6a") + "\x1b[?1;2;4c\x1b[?1;0;1024S\x1b[?2;3;0S", "half", None),
        (NAMED("Konsole 22.12.3") + SIXEL + KITTY("ENOTSUPPORTED:"), "sextant", "kitty"),
        (NAMED("Konsole 25.08.3") + SIXEL, "sextant", None),
        (NAMED("iTerm2 3.5.14"), "half", None),
        (NAMED("iTerm2 3.6.1"), "sextant", None),
    ],
)
def test_auto_takes_only_what_the_terminal_is_known_to_draw(replies, cells, pixels):
    decoder, abilities = Decoder(), Abilities()
    for report in (report for byte in replies.encode() for report in decoder.feed(bytes([byte]))):
        assert isinstance(report, Answer | Reply)
        abilities = abilities.told(report) if isinstance(report, Answer) else abilities
    display = choose_display(Settings(pixels="auto"), {"COLORTERM": "truecolor"}, abilities)
    assert (display.cells, display.pixels) == (cells, pixels)


def test_f4_names_each_look_and_keeps_it_and_the_hint_comes_once():
    freedoom()
    with hellcast("play", "--fps", "5", name="foot(1.13.1)", images="sixel") as game:
        game.see("can show real pixels: press F4")
        for name in ("real pixels (sixel)", "glyphs", "half blocks", "quadrants"):
            game.send(b"\x1bOS")
            game.see(name)
    assert load_settings()[0] == Settings(cells="quadrant")
    with hellcast("play", "--fps", "5", images="sixel") as game:
        game.see("W S: walk")
        assert "real pixels" not in game.terminal.text


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /dev/shm")
@pytest.mark.parametrize("way", [b"\x11", b"\x1a", signal.SIGTERM])
def test_no_image_or_shared_memory_is_left_behind(way):
    freedoom()
    with hellcast("play", "--pixels", "auto", size=(120, 30), images="kitty") as game:
        game.wait(lambda: game.output.count(b"a=T") > 5, "images")
        game.child._images = ""  # it stops taking them
        game.send(b"p")
        game.see("Paused")
        game.send(way) if isinstance(way, bytes) else game.child.process.send_signal(way)
        game.wait(lambda: game.restored, "the terminal")
        names = re.findall(rb"t=s,S=\d+;([^\x1b]+)", game.output)
        paths = [Path("/dev/shm" + base64.b64decode(name).decode()) for name in names]
        game.wait(lambda: not any(path.exists() for path in paths), "the shared memory to go")
        last = {image: action for action, image in re.findall(rb"a=([Td]),.*?i=(\d+)", game.output)}
        assert set(last.values()) == {b"d"}
