"""A small, seeded share of what `tools.fuzz` and `tools.monkey` do for minutes."""

import pytest

from tools import fuzz, monkey


def test_damaged_input_gives_only_the_parsers_own_errors(tmp_path):
    for name, target in fuzz.targets(tmp_path).items():
        assert [fuzz.fault_of(target, seed) for seed in range(5)] == [None] * 5, name


def test_the_fuzzer_notices_any_other_error():
    assert "ValueError" in fuzz.fault_of(fuzz.Target(b"not a number", int), 0)


@pytest.mark.parametrize("seed", [2, 4])
def test_the_monkey_breaks_nothing(seed):
    assert monkey.fault_of(seed, 40) is None
