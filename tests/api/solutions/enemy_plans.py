"""Most effort: it weighs each step against every bolt and rival, and holds fire for a sure hit."""

import math

from hellcast import Task

WAYS = [(math.cos(math.tau * n / 12), math.sin(math.tau * n / 12)) for n in range(12)] + [(0, 0)]
LOOK_AHEAD = 0.3
SURE = 2.4  # From this near, a bolt arrives before its mark can step aside.


class Plans(Task):
    name = "mind"

    def blocked(self, me):
        return None if me.sees else "no foe in sight"

    def run(self, me):
        rivals = me.rivals()
        seen = me.memory.get("seen", {})
        me.memory["seen"] = {str(rival.id): rival.at for rival in rivals}
        mark = min(rivals, key=lambda rival: math.dist(me.at, rival.at) + rival.hp / 4)
        bolts = me.bolts()
        way = min(WAYS, key=lambda way: self.cost(me, way, mark, rivals, bolts))
        me.walk_toward((me.at[0] + way[0], me.at[1] + way[1]))

        gap = math.dist(me.at, mark.at)
        before = seen.get(str(mark.id), mark.at)
        ticks = 60 * max(0, gap - 0.3) / me.bolt_speed
        me.face([now + (now - then) * ticks for now, then in zip(mark.at, before, strict=True)])
        if math.dist(me.at, me.target) <= me.range + 0.25:
            me.strike()
        elif not me.warning or gap <= SURE or gap > 2 * SURE:
            me.throw()

    def cost(self, me, way, mark, rivals, bolts):
        pace = (way[0] * me.speed, way[1] * me.speed)
        end = (me.at[0] + pace[0] * LOOK_AHEAD, me.at[1] + pace[1] * LOOK_AHEAD)
        if not me.fits(end):
            return math.inf
        is_ready = me.warning and me.timer("windup") < 0.2
        cost = abs(math.dist(end, mark.at) - (1.8 if is_ready else 4.5))
        cost += sum(max(0, 3.2 - math.dist(end, rival.at)) for rival in rivals if rival != mark)
        cost += sum(3 * max(0, 1 - math.dist(end, ally.at)) for ally in me.allies(2))
        return cost + sum(30 * max(0, 0.6 - self.miss(me.at, pace, bolt)) for bolt in bolts)

    def miss(self, at, pace, bolt):
        """Return how near a bolt will come to someone who keeps this pace."""
        x, y = bolt.at[0] - at[0], bolt.at[1] - at[1]
        across, down = bolt.velocity[0] - pace[0], bolt.velocity[1] - pace[1]
        when = max(0, -(x * across + y * down) / (across**2 + down**2))
        return math.hypot(x + across * when, y + down * when)
