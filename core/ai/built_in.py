"""Gathers the tasks and traits that a world has unless it is given others."""

from core.ai.tasks import TASKS
from core.ai.traits import TRAITS
from core.behaviour import Repertoire

BUILT_IN = Repertoire(TASKS, TRAITS)
