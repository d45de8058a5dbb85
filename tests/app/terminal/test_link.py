import pytest

from app.model.settings import Settings
from app.terminal.detect import choose_display, detect_colors
from app.terminal.link import Link


def link_with_latency(seconds):
    link = Link()
    link.pinged(-5, 0)
    link.answered(-4)  # the first answer waits for the game to start
    while link.wants_probe:
        link.pinged(0, 0)
        link.answered(seconds)
    return link


def test_a_slow_link_holds_back_the_next_frame_and_recovers():
    link = link_with_latency(0.001)
    link.pinged(1, 100_000)
    link.answered(1.401)
    assert link.rate == pytest.approx(250_000)
    link.pinged(2, 15_000)
    assert not link.has_room(2.01)
    link.answered(2.003)
    assert link.has_room(2.01)
    for frame in range(20):
        link.pinged(3 + frame, 15_000)
        link.answered(3.003 + frame)
    assert link.rate > 5_000_000


def test_the_first_frames_are_small_until_the_link_has_shown_its_speed():
    assert Link().budget < 15_000
    link = link_with_latency(0.001)
    link.pinged(1, 15_000)
    assert not link.has_room(1.02)
    link.answered(1.251)
    assert link.rate == pytest.approx(60_000)


def test_a_far_but_fast_link_is_kept_full():
    link = link_with_latency(0.1)
    for frame in range(6):
        link.pinged(frame / 8, link.budget)
        link.answered(frame / 8 + 0.101)
    for frame in range(6):
        assert link.has_room(1 + frame / 60)
        link.pinged(1 + frame / 60, 50_000)


def test_a_terminal_that_stops_answering_is_sent_little_but_not_given_up_on():
    link = link_with_latency(0.001)
    for _ in range(4):
        link.pinged(1, 50_000)
    assert not link.has_room(5)
    assert link.has_room(12)


@pytest.mark.parametrize(
    ("variables", "colors"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "xterm-kitty"}, "truecolor"),
        ({"TERM": "xterm", "XTERM_VERSION": "XTerm(379)"}, "truecolor"),
        ({"TERM": "tmux-256color", "XTERM_VERSION": "XTerm(379)"}, "256"),
        ({"TERM": "screen.xterm-256color", "STY": "1.pts", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "screen", "TMUX": "x", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "linux"}, "16"),
        ({"OS": "Windows_NT"}, "truecolor"),
        ({"OS": "Windows_NT", "TERM": "tmux-256color", "TMUX": "x"}, "256"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, "none"),
    ],
)
def test_colour_depth_is_detected(variables, colors):
    assert detect_colors(variables) == colors


def test_terminal_app_gets_solid_cells_unless_told_otherwise():
    apple = {"TERM_PROGRAM": "Apple_Terminal"}
    assert choose_display(Settings(), apple).cells == "solid"
    assert choose_display(Settings(cells="half"), apple).cells == "half"


@pytest.mark.parametrize(("trip", "skipped"), [(0.002, 4), (0.03, 0)])
def test_only_a_terminal_that_answers_at_once_is_spared_some_pings(trip, skipped):
    link = Link()
    for second in range(4):
        link.pinged(second, 100)
        link.answered(second + trip)
    assert sum(link.skips_ping() for _ in range(9)) == skipped
