"""A quick sample of `python -m tools.bot_runs`."""

import pytest

from core.bot import HUMAN
from levels.campaign import campaign_level
from tools import bot_runs


def test_the_human_skill_is_hurt_more_on_nightmare_and_on_a_later_level():
    def damage_a_minute(number, difficulty):
        level = campaign_level(number)
        worlds = [bot_runs.play(level, seed, skill=HUMAN, difficulty=difficulty) for seed in (0, 1)]
        return 3600 * sum(w.tally.damage_taken for w in worlds) / sum(w.tick for w in worlds)

    assert damage_a_minute(1, "easy") < damage_a_minute(15, "easy")
    assert damage_a_minute(9, "easy") < damage_a_minute(9, "nightmare")


def test_the_command_reports_each_part(capsys):
    assert bot_runs.main(["--levels", "1", "--seeds", "1", "--count", "1"]) == 0
    printed = capsys.readouterr().out
    assert "campaign: 1 of 1 finished" in printed and "endless: 1 of 1 finished" in printed
    assert "| level | easy | normal | hard | nightmare |" in printed and "| 1 | 100 % |" in printed


def test_an_unfinished_level_is_named_and_fails_the_command(capsys, monkeypatch):
    monkeypatch.setattr(bot_runs, "LIMIT_SECONDS", 1)
    assert bot_runs.main(["campaign", "--levels", "2", "--seeds", "1"]) == 1
    assert "level 2, seed 0: not finished" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["everything"], ["--seeds", "0"], ["--levels", "16"]])
def test_bad_arguments_exit_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        bot_runs.main(arguments)
