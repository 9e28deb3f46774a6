"""Any game as an environment for reinforcement learning. It needs the extra `rl`."""

from gamekit.learning.encoding import as_bot
from gamekit.learning.environments import env, solo_env

__all__ = ["as_bot", "env", "solo_env"]
