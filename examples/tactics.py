"""This mod adds three tasks, which a level's own types can list.

hellcast play --level examples/tactics.toml --mod examples/tactics.py --debug
"""

from hellcast import Me, Task


class Shy(Task):
    name = "shy"
    summary = "backs away from whoever it has seen"

    def blocked(self, me: Me) -> str | None:
        return None if me.target else "no target"

    def run(self, me: Me) -> None:
        x, y = me.at
        from_x, from_y = me.target or me.at
        me.memory["steps"] = me.memory.get("steps", 0) + 1
        me.walk_toward((2 * x - from_x, 2 * y - from_y))


class Lob(Task):
    name = "lob"
    summary = "warns, then throws to one side of you"

    def blocked(self, me: Me) -> str | None:
        if me.warning:
            return None
        if me.timer("cooldown"):
            return "cooling down"
        return None if me.sees else "no sight"

    def run(self, me: Me) -> None:
        if not me.warning:
            me.warn()
        elif not me.timer("windup"):
            x, y = me.target or me.last_known or me.at
            me.face((x + 2 * me.random() - 1, y + 2 * me.random() - 1))
            me.throw()


class Bolt(Task):
    """This is the built-in `flee`, written as a mod. It moves in just the same way."""

    name = "bolt"
    summary = "runs from you, out of sight if it can"

    def sense(self, me: Me) -> None:
        threat = me.target or me.last_known
        refuge = me.memory.get("refuge")
        if not (threat and me.allowed):
            me.memory["refuge"] = None
            me.start("look", 0)
        elif not me.timer("look"):
            me.start("look", 1.0)
            if not (refuge and me.hidden_from(threat, at=refuge)):
                me.memory["refuge"] = me.refuge(threat)

    def blocked(self, me: Me) -> str | None:
        if not (me.target or me.last_known):
            return "no target"
        return None if me.memory.get("refuge") else "cornered"

    def run(self, me: Me) -> None:
        threat = me.target or me.last_known
        me.say("")
        if threat and me.route_to(me.memory["refuge"]) != "walking":
            me.face(threat)
            if me.hidden_from(threat):
                me.say("hiding")
            else:
                me.memory["refuge"] = None
