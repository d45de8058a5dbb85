"""It circles its foe, and throws at where the foe will be if it walks straight on."""

import math

from hellcast import Me, Task

TICKS_A_SECOND = 60
RADIUS = 4.0  # It likes to be this many cells from its foe.


class Hunter(Task):
    name = "hunter"
    summary = "circles, and aims ahead"

    def blocked(self, me: Me) -> str | None:
        return None if me.sees else "no foe in sight"

    def run(self, me: Me) -> None:
        foe = me.target or me.at
        self.circle(me, foe)
        me.face(self.ahead_of(me, foe))
        me.throw()

    def circle(self, me: Me, foe: tuple[float, float]) -> None:
        x, y = me.at
        across, down = foe[0] - x, foe[1] - y
        inward = 1 if math.dist(me.at, foe) > RADIUS else -0.3
        way = me.memory.get("way", 1)
        me.walk_toward((x + inward * across - way * down, y + inward * down + way * across))
        if math.dist(me.at, (x, y)) < me.speed / TICKS_A_SECOND / 2:  # Something is in its way.
            me.memory["way"] = -way

    def ahead_of(self, me: Me, foe: tuple[float, float]) -> tuple[float, float]:
        before = me.memory.get("foe", foe)
        me.memory["foe"] = foe
        ticks = TICKS_A_SECOND * math.dist(me.at, foe) / me.bolt_speed
        return foe[0] + (foe[0] - before[0]) * ticks, foe[1] + (foe[1] - before[1]) * ticks
