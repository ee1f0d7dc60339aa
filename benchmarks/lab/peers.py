"""Other libraries' 2048 under random legal actions, with observations and masks.

It runs in an interpreter that need not have this project, and imports each peer on use.
"""

import random
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from .timing import ENVS, rates

PGX_STEPS = 300
OPEN_SPIEL_GAMES = 200


def versions() -> dict[str, str]:
    """Of those that are installed."""
    found = {}
    for name in ("pgx", "jax", "open_spiel"):
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            continue
    return found


def pgx_speeds() -> dict[str, float]:
    """Sampling and stepping are one jitted call. Without resets, finished games count too."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make("2048")
    opening = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), ENVS))

    def advance(step: Any, state: Any, key: Any) -> tuple[Any, Any]:
        key, for_actions, for_tiles = jax.random.split(key, 3)
        actions = act_randomly(for_actions, state.legal_action_mask)
        return jax.vmap(step)(state, actions, jax.random.split(for_tiles, ENVS)), key

    def play(jitted: Any) -> int:
        state, key = opening, jax.random.key(1)
        for _ in range(PGX_STEPS):
            state, key = jitted(state, key)
        jax.block_until_ready(state)
        return PGX_STEPS * ENVS

    return rates(
        with_resets=partial(play, jax.jit(partial(advance, auto_reset(env.step, env.init)))),
        without_resets=partial(play, jax.jit(partial(advance, env.step))),
    )


def open_spiel_speed() -> float:
    """It has no batches, so games are played one by one. A new tile is part of its step."""
    import pyspiel

    game, rng = pyspiel.load_game("2048"), random.Random(0)

    def play() -> int:
        steps = 0
        for _ in range(OPEN_SPIEL_GAMES):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(rng.choices(outcomes, chances)[0])
                    continue
                state.observation_tensor()
                legal = [action for action, flag in enumerate(state.legal_actions_mask()) if flag]
                state.apply_action(rng.choice(legal))
                steps += 1
        return steps

    return rates(play=play)["play"]
