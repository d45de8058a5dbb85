"""A little effort: it keeps walking round its foe, and aims ahead."""

import math

from hellcast import Task


class Aims(Task):
    name = "mind"

    def blocked(self, me):
        return None if me.sees else "no foe in sight"

    def run(self, me):
        x, y = me.at
        foe_x, foe_y = me.target
        last_x, last_y = me.memory.get("foe", me.target)
        me.memory["foe"] = me.target
        way = 1 if me.time % 4 < 2 else -1
        me.walk_toward((x - way * (foe_y - y), y + way * (foe_x - x)))
        ticks = 60 * math.dist(me.at, me.target) / me.bolt_speed
        me.face((foe_x + (foe_x - last_x) * ticks, foe_y + (foe_y - last_y) * ticks))
        me.throw()
