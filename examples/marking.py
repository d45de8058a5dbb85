"""Holds what the graders of the two homeworks on mods share: their options, rules and output.

The rules are checked by reading a file, before it is run. They catch the plain ways of reaching
into the game or the grader. They are no sandbox, so read the best entries too.
"""

import argparse
import ast
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ALLOWED_MODULES = {
    "__future__", "bisect", "collections", "collections.abc", "dataclasses", "enum", "functools",
    "heapq", "hellcast", "itertools", "math", "statistics", "typing",
}  # fmt: skip
FORBIDDEN_NAMES = {
    "breakpoint", "builtins", "compile", "delattr", "eval", "exec", "f_back", "f_globals",
    "f_locals", "getattr", "gi_frame", "globals", "inspect", "open", "setattr", "sys", "vars",
    "__builtins__", "__import__",
}  # fmt: skip


class Mark(NamedTuple):
    score: float  # This is out of 100.
    note: str


Marker = Callable[[list[str], range], dict[str, Mark]]  # It marks these files on these seeds.


def main(description: str | None, mark_all: Marker, *, seeds: int) -> None:
    """Mark the files on the command line, and print a line for each, the best first."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="+", metavar="FILE", help="files, or folders of them")
    parser.add_argument("--seeds", type=int, default=seeds, metavar="N")
    parser.add_argument("--first-seed", type=int, default=0, metavar="N")
    options = parser.parse_args()
    if not (1 <= options.seeds <= 1000 and 0 <= options.first_seed < 2**62):
        parser.error("give from 1 to 1000 seeds, and a first seed of 0 or more")
    found: dict[Path, str] = {}  # A file that is named twice is marked once.
    for given in options.files:
        paths = sorted(Path(given).glob("[!.]*.py")) or [Path(given)]
        if not all(path.is_file() for path in paths):
            parser.error(f"{given!a} is not a file, or a folder of Python files")
        found |= {path.resolve(): str(path) for path in paths}

    files = list(found.values())
    marks = {file: Mark(0, breach) for file in files if (breach := broken_rule(file))}
    if admitted := [file for file in files if file not in marks]:
        marks |= mark_all(admitted, range(options.first_seed, options.first_seed + options.seeds))
    width = max(map(len, files))
    for file in sorted(files, key=lambda file: -marks[file].score):
        line = f"{marks[file].score:3.0f}  {file:{width}}  {marks[file].note}"
        print("".join(char if char.isprintable() else ascii(char)[1:-1] for char in line))


def broken_rule(file: str) -> str | None:
    """Say which rule a file breaks first, or return None."""
    try:
        nodes = list(ast.walk(ast.parse(Path(file).read_bytes())))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return f"it cannot be read: {error}"
    first = min(_breaches(nodes), default=None)
    return f"against the rules: line {first[0]} {first[1]}" if first else None


def _breaches(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """Yield the line and the words of each breach of the rules."""
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    defined = set(map(_name_defined_by, nodes))
    for node in nodes:
        match node:
            case ast.Import():
                for alias in node.names:
                    if alias.name not in ALLOWED_MODULES:
                        yield node.lineno, f"imports {alias.name}"
            case ast.ImportFrom() if node.module not in ALLOWED_MODULES:
                yield node.lineno, f"imports {node.module}"
            case ast.alias() if node.name in FORBIDDEN_NAMES or node.name.startswith("_"):
                yield node.lineno, f"imports {node.name}"
            # A variable of the student's own may have such a name, as A*'s `open` often does.
            case ast.Name() if node.id in FORBIDDEN_NAMES and node.id not in defined:
                yield node.lineno, f"uses {node.id}"
            case ast.Attribute() if _is_off_limits(node, defined):
                yield node.lineno, f"uses {node.attr}"
            case ast.Attribute(ctx=ast.Store() | ast.Del()) if _root_of(node) in imported:
                yield node.lineno, f"changes {ast.unparse(node)}"


def _name_defined_by(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
            return name
        case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
            return node.attr
    return None


def _is_off_limits(attribute: ast.Attribute, defined: set[str | None]) -> bool:
    """Return whether an attribute is private or forbidden, and is not the student's own."""
    name = attribute.attr
    is_own = name in defined and ast.unparse(attribute.value) == "self"
    is_private = name.startswith("_") and name != "__init__"
    return (is_private or name in FORBIDDEN_NAMES) and not is_own


def _root_of(attribute: ast.Attribute) -> str:
    return ast.unparse(attribute).partition(".")[0]
