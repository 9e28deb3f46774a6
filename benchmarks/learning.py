"""Trains a masked PPO policy for Sanssouci on one core, and plays it against our bots.

pip install sb3-contrib && python benchmarks/learning.py [CPU MINUTES]
"""

import sys
import time

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from gamekit import bots, lab, learning, sanssouci


def main(minutes: float = 4) -> None:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    envs = DummyVecEnv([lambda: learning.solo_env(sanssouci, [bots.random_bot], reward="points")] * 32)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.98,
        gae_lambda=0.8,
        seed=1,
    )
    end = time.process_time() + 60 * minutes
    model.learn(10**9, callback=lambda *_: time.process_time() < end)
    print(f"{model.num_timesteps:,} steps in {minutes:g} CPU minutes")
    for name, opponent in ("random", bots.random_bot), ("greedy", bots.greedy_bot):
        results = lab.simulate(sanssouci, {"PPO": learning.as_bot(model), name: opponent}, games=400, seed=1)
        print(lab.win_rates(results))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
