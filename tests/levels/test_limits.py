"""Input past a limit is refused before it costs much, and no input gives a traceback."""

import random
import re
import tracemalloc

import pytest

from core.base.codec import encode
from core.history.snapshot import unpack_level
from core.simulation import new_world
from levels.problems import BadFileError
from levels.reader import parse_level, read_level
from tests.drawn import enemy, hall, level_text, run
from tests.levels.sample import SAMPLE, complaints

MAP = 'map = "@...."\n'
PAST_A_LIMIT = {
    "size": (MAP + "#" * 2**20, "limit of 1 MB"),
    "brackets": (MAP + "a = " + "[" * 100_000, "limit of 16"),
    "inline tables": (MAP + "a = " + "{a = " * 10_000, "limit of 16"),
    "dotted key": (MAP + "a" + '."a"' * 10_000 + " = 1", "limit of 16"),
    "values": (MAP + "a = [" + "1," * 400_000 + "]", "limit of 80000 keys"),
    "tables": (MAP + "".join(f"[k{n}{'.a' * 14}]\n" for n in range(20_000)), "limit of 80000 keys"),
    "digits": (MAP + "depth = " + "9" * 1_000_000, "limit of 300"),
    "width": (f'map = "@{"." * 256}"', "limit of 256 x 256"),
    "height": ('map = """@' + "\n." * 256 + '"""', "limit of 256 x 256"),
    "one group": (MAP + 'enemies = [{type = "imp", count = 2001}]', "from 1 to 2000"),
    "all groups": (MAP + '[[enemies]]\ntype = "imp"\ncount = 667\n' * 3, "limit of 2000"),
    "entries": (MAP + "[[switches]]\n" * 2001, "limit of 2000"),
    "places": (MAP + f'[[pickups]]\ntype = "ammo"\nat = {[[1, 0]] * 2001}', "limit of 2000"),
    "types": (MAP + "".join(f"[types.t{n}]\n" for n in range(201)), "limit of 200"),
    "text": (MAP + f'name = "{"x" * 301}"', "limit of 300"),
}
SCRAPS = [
    *(
        "",
        "0",
        "-1",
        "2.5",
        "1e308",
        "nan",
        "9" * 30,
        "true",
        '""',
        '"imp"',
        '"\\u0000"',
        "[]",
        "{}",
    ),
    *("[[]]", "[1, 2]", '["a", 1]', "[{}]", "{a = 1}", "1979-05-27", "07:32:00", "[[1, 2], 3]"),
]
KEYS = sorted(
    {
        *re.findall(r"^(\w+) =", SAMPLE, re.MULTILINE),
        "tasks",
        "traits",
        "faces",
        "radius",
        "types",
        "player",
        "props",
    }
)


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, limit):
    text, message = PAST_A_LIMIT[limit]
    path = tmp_path / "big.toml"
    path.write_text(text, encoding="utf-8")
    tracemalloc.start()
    try:
        with pytest.raises(BadFileError, match=message):
            read_level(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30 * 2**20


def test_a_flood_of_problems_is_cut_short():
    lines = complaints(MAP + "".join(f"key{n} = 1\n" for n in range(5000)))
    assert (len(lines), lines[-1]) == (201, "my.toml: there are more problems; fix these first")


def test_a_level_at_the_limits_loads_and_runs():
    kinds = ["imp", "caco", "stalker", "minotaur", "harpy"]
    places = [(3.5 + n % 50 * 5, 3.5 + n // 50 * 6) for n in range(2000)]
    text = level_text(
        hall(256, 256, (128, 128)),
        enemies=[enemy(kinds[n % 5], at, "aware", hp=3) for n, at in enumerate(places)],
        pickups=[{"type": "ammo", "at": at} for at in places],
    )
    world = new_world(parse_level(text), god=True)
    run(world, 5, fire=True)
    assert (world.tick, len(world.enemies), len(world.pickups)) == (5, 2000, 2000)


def mutated(dice):
    lines = SAMPLE.split("\n")
    for _ in range(dice.randint(1, 2)):
        at, roll = dice.randrange(len(lines)), dice.random()
        line = lines[at]
        if roll < 0.4 and " = " in line:
            lines[at] = f"{line.split(' = ')[0]} = {dice.choice(SCRAPS)}"
        elif roll < 0.6:
            lines.insert(at, f"{dice.choice(KEYS)} = {dice.choice(SCRAPS)}")
        elif roll < 0.8:
            lines.insert(dice.randrange(len(lines)), dice.choice((lines.pop(at), "")))
        else:
            cut = dice.randint(0, len(line))
            lines[at] = line[:cut] + dice.choice('#.@DSTX"[]=\\ 9é\0') + line[cut + 1 :]
    return "\n".join(lines)


def test_a_mutated_file_gives_a_level_that_plays_or_a_clear_error():
    played = 0
    for seed in range(1000):
        try:
            level = parse_level(mutated(random.Random(seed)), "my.toml")
        except BadFileError as error:
            assert all(line.startswith("my.toml") for line in str(error).split("\n"))
        else:
            played += 1
            run(new_world(level), 5, forward=1, fire=True, use=True)
            assert played % 10 or unpack_level(encode(level)) == level
    assert 50 < played < 950


def test_random_bytes_are_refused(tmp_path):
    path = tmp_path / "noise.toml"
    for seed in range(50):
        path.write_bytes(
            (b"", b"\xff\xfe", b"\0")[seed % 3] + random.Random(seed).randbytes(seed + 9)
        )
        with pytest.raises(BadFileError, match=r"noise\.toml"):
            read_level(path)
