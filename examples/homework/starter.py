from hellcast import Command, Seen


def act(seen: Seen) -> Command:
    """Stand and shoot. `route` and `bearing`, from hellcast, will get the player moving."""
    if seen["enemies"]:
        return Command(turn=seen["enemies"][0]["bearing"], fire=True)
    return Command(turn=1)
