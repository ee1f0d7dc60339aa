"""The values and results that the samples in `50ba264/` were made from, by that release.

A pickled policy names `first_legal` in this module, so neither may be renamed.
"""

import copy
import dataclasses
import datetime
import hashlib
import inspect

import gymnasium
import numpy as np
import pandas as pd

import coinrush_widget
from coinrush_widget import Challenge, Game, GameConfig, actions, bots, events, lab, lens, tour

# Spelt out, so that a change to a preset doesn't change a sample's meaning.
CONFIGS = {
    "default": GameConfig(),
    "limits": GameConfig(merge_threshold=7, deal_batch_multiplier=1.5, move_limit=4, deal_limit=12),
    "every_field": GameConfig(
        tier_colors=["#102030", "#AABBCC"],
        tier_count=4,
        merge_threshold=5,
        deal_batch_multiplier=1.35,
        level_up_frequency=3,
        starting_slots=7,
        slot_capacity=13,
        score_multiplier=250,
        move_limit=2,
        deal_limit=30,
    ),
    "cramped": GameConfig(starting_slots=3, slot_capacity=8, merge_threshold=8),
}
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


def finished_challenge(player="李 Ada", bot="tidy"):
    return play(Challenge(CONFIGS["limits"], 7, "Week 3").start(player), bot)


def eventful_game():
    game = Game(CONFIGS["cramped"], seed=3, slots=[[1] * 6, [2, 1, 1], [2] * 7])
    game.move(1, 0)
    game.configure(merge_threshold=6, move_limit=3, tier_colors=["#000000"])
    game = play(play(game, deals=2).fork(9), deals=2)
    game.undo()
    return game


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def raised_by(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except ValueError as error:
        return error
    raise AssertionError(f"{function} raised nothing")


def errors():
    code = finished_challenge().to_code()
    return [
        raised_by(GameConfig, merge_threshold=12),
        raised_by(GameConfig, merge_threshold=99),
        raised_by(GameConfig, merge_treshold=8),
        raised_by(GameConfig.from_json, '{"tierCount": ?}'),
        raised_by(Game(seed=1).move, 0, 0),
        raised_by(Game.from_code, code[:-9]),
        raised_by(Challenge.from_code, "nonsense"),
        raised_by(tour.Tour("ada").start_stage, "atlantis", 0),
    ]


def all_events():
    return [
        events.DealStarted(2),
        events.Dealt(1, 2, 3),
        events.Moved(1, 0, 1, 2),
        events.Merged(0, 0, 1, 8, 2, 1, 100),
        events.Flew(0, 0, 2, 2, 2),
        events.Shuffled(((1, 2), ())),
        events.LeveledUp(2),
        events.UnlockedChanged(6),
        events.Configured(CONFIGS["limits"]),
        events.GameOver(700),
        events.Undone(),
    ]


def all_actions():
    configure = actions.Configure(CONFIGS["limits"])
    return [actions.Move(1, 0), actions.Deal(), configure, actions.Fork(9), actions.Shuffle()]


def hunt():
    hunt = lens.Hunt(seed=3, levels=lens.LEVELS[:3])
    hunt.click(*hunt.target, 2)
    hunt.tick(1)
    return hunt


def tour_values():
    campaign = tour.Tour("grace")
    run = campaign.start_stage("beijing", 0)
    while not (run.won or run.lost):
        move = bots.tidy(run.game)
        run.game.move(*move) if move else run.game.deal()
    return [run.goal, run.game.copy(), campaign.finish(run), campaign.albums()]


def environment(make, *arguments):
    env = make("CoinRush-v0", *arguments, config=CONFIGS["limits"]).unwrapped
    env.reset(seed=5)
    return env


SEARCH = {"vary": ["merge_threshold", "starting_slots"], "max_deals": 9, "progress": False}
VALUES = {
    "configs": lambda: list(CONFIGS.values()),
    "challenge": lambda: Challenge(CONFIGS["every_field"], 2**64 - 1, "第3周"),
    "games": lambda: [finished_challenge(), eventful_game()],
    "events": all_events,
    "actions": all_actions,
    "errors": errors,
    "bots": lambda: [getattr(bots, name) for name in BOTS],
    "hunt": hunt,
    "levels": lambda: list(lens.LEVELS),
    "tour": tour_values,
    "policy": lambda: lab.policy(first_legal, "first"),
    "runs": lambda: [
        lab.simulate(CONFIGS["limits"], **QUICK),
        lab.simulate(start=eventful_game(), bot="planner", **QUICK),
        lab.simulate(bot=lab.policy(first_legal), **QUICK),
    ],
    "sweep": lambda: lab.sweep(merge_threshold=[6, 12], move_limit=[2, 3], **QUICK),
    "comparison": lambda: lab.compare(CONFIGS["limits"], CONFIGS["cramped"], **QUICK),
    "review": lambda: lab.review(finished_challenge(bot="random"), futures=32, progress=False),
    "collection": lambda: lab.collect(
        [finished_challenge().to_code(), finished_challenge("Bo", "random").to_code(), "G1-AAAA"],
        progress=False,
    ),
    "tuning": lambda: lab.tune({"mean_level": 2}, games=100, **SEARCH),
    "sensitivity": lambda: lab.sensitivity("mean_score", samples=16, games=10, **SEARCH),
    "env": lambda: environment(gymnasium.make),
    "vector_env": lambda: environment(gymnasium.make_vec, 2),
}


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
    match value:
        case GameConfig():
            return value.to_dict()
        case Game():
            ahead = None if value.over else value.copy().deal()
            seen = members(value, "config seed player can_redo moves_left deals_left")
            shown = {"snapshot": value.snapshot(), "assists": sorted(value.assists)}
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
            return [members(value, "config seed games"), value.summary(), value.replay(1)]
        case lab.Sweep():
            return [value.table, len(value.runs), len(value.left_out)]
        case lab.Comparison():
            return [value.table, value.a.games, value.b.games]
        case lab.GameReview():
            return members(value, "expected skill luck table mistakes")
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
