"""Faults in what the user asked for."""

BAD_INPUT, INTERRUPTED = 2, 130  # exit codes


class UsageError(Exception):
    """Its text says what was wrong with the arguments, and the cure."""


class ScriptError(UsageError):
    """A user's agent or mod has failed. Its text gives the file, the line and the fault."""


class HellcastError(ValueError):
    """A bad argument, level, mod or agent. Its text names the cure."""
