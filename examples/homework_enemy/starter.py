"""Your mind for three duellists. As it stands, it throws at where its foe is, and never moves."""

from hellcast import Me, Task


class Mind(Task):
    name = "mind"
    summary = "stands and throws"

    def blocked(self, me: Me) -> str | None:
        # While this gives a reason, the duellist goes looking for a foe by itself.
        return None if me.sees else "no foe in sight"

    def run(self, me: Me) -> None:
        if me.target:
            me.face(me.target)
            me.throw()  # The first call starts a windup, and the bolt leaves once that is over.
