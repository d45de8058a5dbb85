"""More effort: it also steps out of the way of the nearest bolt that would hit it."""

import math

from hellcast import Task


class Dodges(Task):
    name = "mind"

    def blocked(self, me):
        return None if me.sees else "no foe in sight"

    def run(self, me):
        x, y = me.at
        foe_x, foe_y = me.target
        last_x, last_y = me.memory.get("foe", me.target)
        me.memory["foe"] = me.target
        for (bolt_x, bolt_y), (across, down) in me.bolts():
            aside = ((y - bolt_y) * across - (x - bolt_x) * down) / me.bolt_speed
            if abs(aside) < 0.6 and (x - bolt_x) * across + (y - bolt_y) * down > 0:
                way = math.copysign(1, aside)
                me.walk_toward((x - way * down, y + way * across))
        me.route_to(me.target, stop_short=4)
        ticks = 60 * math.dist(me.at, me.target) / me.bolt_speed
        me.face((foe_x + (foe_x - last_x) * ticks, foe_y + (foe_y - last_y) * ticks))
        me.throw()
