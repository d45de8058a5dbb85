"""The time limits on users' code. The limits are tiny here, and the work is endless or nothing."""

import bdb
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.scripting import clock
from app.scripting.clock import OverdueError, call_within, last_resort, off_the_clock


def spin():
    while True:
        pass


def test_a_call_that_returns_in_time_gives_its_result():
    assert call_within(60, divmod, 7, 2) == (3, 1)


def test_an_endless_call_is_stopped_where_it_is_in_any_thread():
    with ThreadPoolExecutor(1) as executor, pytest.raises(OverdueError) as caught:
        executor.submit(call_within, 0.2, spin).result()
    assert traceback.extract_tb(caught.tb)[-1].name == "spin"


@pytest.mark.skipif(sys.platform == "win32", reason="a signal wakes it")
def test_a_sleeping_main_thread_is_woken():
    with pytest.raises(OverdueError):
        call_within(0.05, time.sleep, 9999)


def test_an_outer_limit_is_not_mistaken_for_an_inner_one():
    with pytest.raises(OverdueError) as caught:
        call_within(0.05, call_within, 9999, spin)
    assert caught.value.seconds == 0.05


def test_time_off_the_clock_is_not_charged_and_the_limit_applies_again_afterwards():
    timers = []
    charged = []

    def compile_and_then_spin():
        with off_the_clock():
            (call,) = clock._watchdog.calls
            before = call.seconds_left
            with off_the_clock():
                time.sleep(0.3)
            time.sleep(0.3)
            charged.append((before - call.seconds_left, timers[-1]))
        spin()

    with last_resort(timers.append), pytest.raises(OverdueError):
        call_within(0.55, compile_and_then_spin)
    assert charged == [(0, 0)]
    assert timers[-2] > 0
    assert timers[-1] == 0


def test_the_last_resort_allows_for_loading_only_while_that_lasts():
    timers = []
    with last_resort(timers.append):
        assert call_within(600, lambda: timers[-1]) > 500
        assert timers[-1] == clock.TURN_SECONDS + clock.OVERTIME_SECONDS
    assert timers[-1] == 0


def test_a_call_under_a_debugger_is_left_alone():
    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            self.set_continue()

    assert Debugger().runcall(call_within, 0.05, time.sleep, 0.3) is None
