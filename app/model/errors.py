"""The errors that are the user's to mend, and the exit codes that go with them."""

BAD_INPUT = 2
INTERRUPTED = 130


class UsageError(Exception):
    """The arguments cannot be used. The text says what is wrong with them, and the cure."""


class ScriptError(UsageError):
    """A user's agent or mod has failed. Its text gives the file, the line and the fault."""


class HellcastError(ValueError):
    """An argument, level, mod or agent is bad. The text names the cure."""
