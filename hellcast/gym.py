"""Hellcast as a Gymnasium environment: `gymnasium.make("hellcast.gym:Hellcast-v0", level=1)`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError("hellcast.gym needs Gymnasium; install hellcast[gym]") from error

from app.scripting.gym_environment import ACTIONS, FEATURES, HellcastEnv, features

__all__ = ["ACTIONS", "FEATURES", "HellcastEnv", "features"]

gymnasium.register("Hellcast-v0", "hellcast.gym:HellcastEnv")
