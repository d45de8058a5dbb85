"""The generator tries again and again, and this is how it gives a try up."""


class NoFitError(Exception):
    """This try at a level has come to a dead end, and another must be made."""
