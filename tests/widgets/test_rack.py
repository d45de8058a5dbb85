import re

import pytest

from tests.drawn import draw, hall
from widgets.base.text_panel import TextPanel, width_of
from widgets.display.cells.ascii import to_ascii
from widgets.hud.rack import rack_line, rack_table


def test_low_empty_and_in_hand_are_told_apart_without_colour():
    player = draw(hall(), weapons=["shotgun", "chainsaw", "rocket"]).player
    weapons = player.kit.weapons
    weapons["shotgun"].loaded = weapons["shotgun"].reserve = 0
    weapons["rocket"].reserve = 1
    text = to_ascii(TextPanel([rack_line(player, 78)]).text)
    assert text.startswith(" 1 pistol 40 | 2 shotgun x | 4 saw")
    assert text.endswith(">7 rocket 2!")


@pytest.mark.parametrize("width", [48, 58, 78])
def test_the_fullest_kit_fits_and_keeps_every_figure(width):
    player = draw(hall(), armory=True).player
    line = rack_line(player, width)
    assert width_of(line) <= width
    assert ("shotgun" in TextPanel([line]).text) == (width == 78)
    table = rack_table(player, 26)
    assert max(map(width_of, table)) == 26
    assert "…" not in TextPanel(table).text
    for text in (TextPanel([line]).text, TextPanel(table).text):
        assert {"60", "28", "120", "21", "160", "31"} <= set(re.findall(r"\d+", text))


@pytest.mark.parametrize("width", [38, 58, 78, 98])
def test_no_count_runs_into_the_next_key_and_the_highlight_holds_its_own(width):
    player = draw(hall(), armory=True).player
    player.kit.in_hand = "chaingun"
    line = rack_line(player, width)
    entries = re.split("[│▸]", TextPanel([line]).text)
    assert [entry.strip()[0] for entry in entries] == list("1234567")
    assert [span.text for span in line if span.bg] in (["3 chain 120"], ["3:120"])


def test_the_table_lists_only_what_is_owned():
    player = draw(hall(), weapons=["chainsaw"]).player
    rows = TextPanel(rack_table(player, 26)).text.split("\n")
    assert [row.split() for row in rows] == [["1", "pistol", "40"], ["▸4", "chainsaw"]]
