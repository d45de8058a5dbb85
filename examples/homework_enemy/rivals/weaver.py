"""It sways from side to side as it throws, so a bolt that is aimed at where it stands misses."""

from hellcast import Me, Task

SWAY_SECONDS = 1.6


class Weaver(Task):
    name = "weaver"
    summary = "sways from side to side, and throws"

    def blocked(self, me: Me) -> str | None:
        return None if me.sees else "no foe in sight"

    def run(self, me: Me) -> None:
        x, y = me.at
        foe_x, foe_y = me.target or me.at
        if not me.timer("sway"):
            me.start("sway", SWAY_SECONDS)
            me.memory["way"] = -me.memory.get("way", 1 if me.random() < 0.5 else -1)
        way = me.memory["way"]
        me.walk_toward((x - way * (foe_y - y), y + way * (foe_x - x)))
        me.face((foe_x, foe_y))
        me.throw()
