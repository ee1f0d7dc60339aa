"""The Gymnasium environments, which users make by id.

An id's version rises whenever its behaviour changes. Saved specs hold the entry points below, so
those modules and classes keep their names.
"""

import gymnasium

gymnasium.register(
    "CoinRush-v0",
    entry_point="coinrush_widget.lab.gym.single:CoinRushEnv",
    vector_entry_point="coinrush_widget.lab.gym.vector:CoinRushVectorEnv",
)
