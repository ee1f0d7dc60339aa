"""How every release's samples are played and described.

Pickles name `first_legal` and `last_legal` in this module, so none of the three may be renamed.
"""

import copy
import dataclasses
import datetime
import hashlib
import inspect
from pathlib import Path

import gymnasium
import numpy as np
import pandas as pd

import coinrush_widget
from coinrush_widget import Challenge, Game, GameConfig, Master, bots, lab, lens, tour

SAMPLES = Path(__file__).parent
SEEDS = 0, 7, 2**64 - 1
BOTS = "random", "tidy", "planner"
QUICK = {"games": 3, "seed": 5, "max_deals": 8, "progress": False}


def play(game, bot="tidy", deals=40):
    """Play four moves a deal, or the move limit. The bot sees a copy, so `game` is unassisted."""
    for _ in range(deals):
        if game.over:
            break
        for _ in range(game.config.move_limit or 4):
            if not (move := getattr(bots, bot)(game.copy())):
                break
            game.move(*move)
        game.deal()
    return game


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def last_legal(game):
    return max(game.legal_moves(), default=None)


def raised_by(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except ValueError as error:
        return error
    raise AssertionError(f"{function} raised nothing")


def environment(config, make, *arguments):
    env = make("CoinRush-v0", *arguments, config=config).unwrapped
    env.reset(seed=5)
    return env


def play_out(game, bot):
    """Let a bot that deals by itself play `game` to its end."""
    while not game.over:
        move = bot(game.copy())
        game.move(*move) if move else game.deal()
    return game


def games_for_codes(config):
    started = {
        "result": Challenge(config, 7, "Week 3").start("李 Ada"),
        "game": Game(config, seed=7),
    }
    return {kind: play(game, deals=6) for kind, game in started.items()}


def summarize_game(game):
    moves = [[type(it).__name__, *describe(it).values()] for it in game.actions]
    pairs = [it for it in moves if it[0] in ("Move", "Deal")]
    return {"score": game.score, "digest": hashlib.sha256(repr(pairs).encode()).hexdigest()[:16]}


def members(value, names):
    return {name: getattr(value, name) for name in names.split()}


def first_step(env):
    is_vector = isinstance(env, gymnasium.vector.VectorEnv)
    return copy.deepcopy(env).step([225, 225] if is_vector else 225)


def describe(value):
    """What a program can see of `value` through public names, as plain JSON data."""
    match value:
        case None | bool() | int() | str():
            return value
        case float():
            return None if np.isnan(value) else float(value)
        case dict():
            return {str(key): describe(item) for key, item in value.items()}
        case list() | tuple():
            return [describe(item) for item in value]
        case np.ndarray() | np.generic():
            return describe(value.tolist())
        case pd.DataFrame():
            return describe(value.to_dict())
    return describe(_public_parts(value))


def _public_parts(value):
    if value is bots.master:
        return "this release's master"  # Its moves may improve.
    match value:
        case Master():
            return members(value, "config width id") | {"move": value(Game(value.config, seed=7))}
        case GameConfig():
            return value.to_dict()
        case Game():
            ahead = None if value.over else value.copy().deal()
            seen = members(value, "config seed player can_redo moves_left deals_left")
            shown = {"snapshot": value.snapshot(), "assists": sorted(value.assists)}
            shown["shown_deal"] = value.next_deal
            return seen | shown | summarize_game(value) | {"next_deal": ahead}
        case Exception():
            kinds = coinrush_widget.ConfigError, coinrush_widget.RecordError, tour.TourError
            return [isinstance(value, it) for it in (*kinds, coinrush_widget.IllegalMoveError)]
        case lens.Hunt():
            return [value.snapshot(), value.target, value.trials()]
        case lab.Collection():
            rejected = len(value.rejected)
            return [value.challenge, value.games, rejected, value.ranking(), value.replay(0)]
        case lab.Runs():
            settings = members(value, "config seed games max_deals moves_per_deal")
            return [settings, value.summary(), value.replay(1)]
        case lab.Sweep():
            return [value.table, len(value.runs), len(value.left_out)]
        case lab.Comparison():
            return [value.table, value.a.games, value.b.games]
        case lab.GameReview():
            return members(value, "expected skill luck table mistakes accuracy judge")
        case lab.Ladder():
            return members(value, "table depth low high master")
        case lab.Tuning():
            return members(value, "config met table changes alternatives")
        case lab.Sensitivity():
            return value.table
        case gymnasium.Env() | gymnasium.vector.VectorEnv():
            return first_step(value)
    if dataclasses.is_dataclass(value) and not callable(value):
        names = [it.name for it in dataclasses.fields(value) if not it.name.startswith("_")]
        return members(value, " ".join(names))
    if callable(value):
        return value(Game(seed=7))
    if value is pd.NA:
        return None
    raise TypeError(f"no description for {value!r}")


def daily(date):
    return Challenge.daily(datetime.date.fromisoformat(date))


def parameters(function):
    """Each parameter's name, kind and, if it is a plain value, its default."""
    return [
        [it.name, it.kind.name, _default(it.default)]
        for it in inspect.signature(function).parameters.values()
    ]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, int | float | str | None) else "optional"
