"""The fault that is the command line's own."""

BAD_INPUT = 2  # the exit code


class UsageError(Exception):
    """Its text says what was wrong with the arguments, and the cure."""
