"""It steps out of the way of bolts, closes in, and strikes."""

import math

from hellcast import Me, Task

BERTH = 0.6  # It steps aside from a bolt that would pass within this many cells.


class Fencer(Task):
    name = "fencer"
    summary = "sidesteps bolts, closes in, and strikes"

    def blocked(self, me: Me) -> str | None:
        return None if me.sees else "no foe in sight"

    def run(self, me: Me) -> None:
        foe = me.target or me.at
        if not self.sidestep(me):
            me.route_to(foe, stop_short=me.range)
        me.face(foe)
        if math.dist(me.at, foe) <= me.range + 0.2:
            me.strike()
        else:
            me.throw()

    def sidestep(self, me: Me) -> bool:
        x, y = me.at
        for bolt in me.bolts():
            across, down = (part / me.bolt_speed for part in bolt.velocity)
            ahead = (x - bolt.at[0]) * across + (y - bolt.at[1]) * down
            aside = (y - bolt.at[1]) * across - (x - bolt.at[0]) * down
            if ahead > 0 and abs(aside) < BERTH:
                way = 1 if aside > 0 else -1
                return me.walk_toward((x - way * down, y + way * across))
        return False
