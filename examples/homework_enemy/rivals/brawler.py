"""It zigzags toward its foe, throwing as it comes, and strikes once it is near enough."""

import math

from hellcast import Me, Task

ZIG_SECONDS = 0.7
SLANT = 0.9  # It walks this far sideways for each cell forward.


class Brawler(Task):
    name = "brawler"
    summary = "zigzags in, and strikes"

    def blocked(self, me: Me) -> str | None:
        return None if me.sees else "no foe in sight"

    def run(self, me: Me) -> None:
        foe = me.target or me.at
        if math.dist(me.at, foe) <= me.range:
            me.face(foe)
            me.strike()
            return
        if not me.timer("zig"):
            me.start("zig", ZIG_SECONDS)
            me.memory["slant"] = -me.memory.get("slant", SLANT)
        slant = me.memory["slant"]
        x, y = me.at
        me.walk_toward((foe[0] - slant * (foe[1] - y), foe[1] + slant * (foe[0] - x)))
        me.face(foe)
        me.throw()
