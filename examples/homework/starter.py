from hellcast import Command, Seen


def act(seen: Seen) -> Command:
    """It only stands and shoots. `route` and `bearing`, from hellcast, will get it moving."""
    if seen["enemies"]:
        return Command(turn=seen["enemies"][0]["bearing"], fire=True)
    return Command(turn=1)
