"""The Gymnasium ids. An id's version rises whenever its behaviour changes."""

import gymnasium

gymnasium.register(
    "CoinRush-v0",
    entry_point="coinrush_widget.lab.gym.single:CoinRushEnv",
    vector_entry_point="coinrush_widget.lab.gym.vector:CoinRushVectorEnv",
)
