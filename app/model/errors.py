"""The fault that is the command line's own."""


class UsageError(Exception):
    """Its text says what was wrong with the arguments, and the cure."""
