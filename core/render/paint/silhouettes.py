"""Gives sprites a shape for the glyph renderer. A sprite with none is drawn as a person.

h, b and l are head, body and legs; o is an eye, w is bone or steel, and f is fire. 1 and 2 are legs
in one half of a stride or the other. a is bone that shows only in an attack, and n only otherwise.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Silhouette:
    drawing: str
    width: float  # The width is a share of the height.
    sidelong: bool = False  # It is drawn facing left, and turns with the enemy.

    @cached_property
    def marks(self) -> NDArray[np.str_]:
        return np.array([list(row) for row in self.drawing.split()])


_SPIDER = Silhouette(
    """
    .....hhhhhhh.....
    ....hhhhhhhhh....
    ....hhohhhohh....
    .ll.bbbbbbbbb.ll.
    l..lbbbwawbbbl..l
    l.l..bbbbbbb..l.l
    1.2...........1.2
    1.2...........1.2
    """,
    1.4,
)

SILHOUETTES = {
    "STLK": Silhouette(
        """
        a.....h.....a
        a....hhh....a
        a...hohoh...a
        .b..hhhhh..b.
        ..bbbbbbbbb..
        .bb.bbbbb.bb.
        .b..bbbbb..b.
        nnn.b.b.b.nnn
        n.n.l...l.n.n
        ....l...l....
        ...11...22...
        """,
        0.8,
    ),
    "CRAB": Silhouette(
        """
        hh.h...........h.hh
        hhnh...........hnhh
        hhhh..w..w..w..hhhh
        .hh...bbbbbbb...hh.
        ..bb.bbbbbbbbb.bb..
        ...bbbbobbbobbbb...
        .lllbbbbaaabbbblll.
        l.l.l..w...w..l.l.l
        1.2.1.........2.1.2
        """,
        1.45,
    ),
    "BOMB": Silhouette(
        """
        .a.f..f.a.
        a.ffffff.a
        .fbbbbbbf.
        wbbbbbbbbw
        .boobboob.
        wbbbbbbbbw
        ..bwbbwb..
        ..baaaab..
        ...bbbb...
        """,
        0.95,
    ),
    "MDSA": Silhouette(
        """
        ..l..l.l..l..
        l..l.l.l.l..l
        .ll.hhhhh.ll.
        l..lhohohl..l
        a...hhhhh...a
        .h....h....h.
        ..hhbbbbbhh..
        .n...bbb...n.
        .....bbb.....
        ......bbb....
        .....bbb.....
        .1..bbb....2.
        ..bbbbbbbbb..
        """,
        0.66,
    ),
    "HRPY": Silhouette(
        """
        11.......h.......11
        bbbb....oho....bbbb
        bbbbbb...h...bbbbbb
        2bbbbbbbhhhbbbbbbb2
        2.b.b.b.bbb.b.b.b.2
        ........bbb........
        .......l...l.......
        ......www.www......
        """,
        1.45,
    ),
    "GIAN": Silhouette(
        """
        ......hhh....ww
        ......oho...www
        ......lll...www
        ..bbbbblbbbbb.w
        .bbbbbbbbbbbbbw
        bb.bbbbbbbbb.bb
        bb.bbbbbbbbb..w
        bb..bbbbbbb....
        ....lllllll....
        ...bbb...bbb...
        ...bbb...bbb...
        ..1111...2222..
        """,
        0.8,
    ),
    "MINO": Silhouette(
        """
        .....w.......w.
        w.l.w.ww...ww..
        wwlww..hhhhh...
        wwlww..ohhho...
        w.l.w...hhh....
        ..l..bbbhfhbbb.
        ..bbbbbbbbbbbbb
        ..l...bbbbbbb.b
        ..l....bbbbb..b
        .......ll.ll...
        ......ll...ll..
        .....111...222.
        """,
        0.95,
    ),
    "SLEP": Silhouette(
        """
        ...h.ww................
        ..hhhhww...............
        hhohhhhww..............
        hh..hhhhw..............
        a...bbbbbbbbbbbbbbb.ww.
        ....bbbbbbbbbbbbbbbbbww
        ....bbbbbbbbbbbbbbbb..w
        ....l.l.l.l..l.l.l.l..w
        ....l.l.l.l..l.l.l.l...
        ....1.2.1.2..1.2.1.2...
        """,
        1.45,
        sidelong=True,
    ),
    "SNAK": Silhouette(
        """
        ...hhhhh.....
        .hhohhhbb....
        .w.whhbbbb...
        f.a..bbbbb...
        .ffhh.bbb....
        .....bbb.....
        ...bbb.......
        ...bbb.......
        .....bbb.....
        ...lllbbbll..
        .lllllllllll2
        1lllllllllll.
        """,
        0.75,
        sidelong=True,
    ),
    "SKUL": Silhouette(
        """
        .f..f..f.
        .ffffff..
        .hhhhhhh.
        hhohhhohh
        .hhhhhhh.
        ..wawaw..
        """,
        1.0,
    ),
    "PAIN": Silhouette(
        """
        ...hhhhh...
        .hhhhohhhh.
        bbbbbbbbbbb
        bbbfaaafbbb
        .bbbbbbbbb.
        .l.l.l.l.l.
        .1.2.1.2.1.
        """,
        1.0,
    ),
    "BSPI": _SPIDER,
    "SPID": _SPIDER,
}
