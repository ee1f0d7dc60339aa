"""Every legal config, opening and course of a game, for Hypothesis."""

import itertools
from random import Random

from hypothesis import strategies as st

from coinrush_widget import Band, Game, GameConfig, bots
from coinrush_widget.rush.config import NUMBERS, RULES, TABLES, Switch, all_fields
from coinrush_widget.rush.tables import Deals, Rule


@st.composite
def configs(draw):
    """Every rule varies over its declared values. Some configs keep the standard mechanics."""
    declared = RULES if draw(st.integers(0, 3)) else NUMBERS
    fields = {name: draw(values_of(it)) for name, it in declared.items()}
    fields["merge_threshold"] = min(fields["merge_threshold"], fields["slot_capacity"])
    return GameConfig(**fields)


def random_rule(declared, random):
    """A table of random results, as a function. Half of them are as large as the field allows."""
    if declared.results is bool:
        share = random.choice([0.3, 0.6, 0.9])
        return lambda *_: random.random() < share
    results = declared.results[: random.choice([6, None])]
    if declared.never_falls:
        rising = sorted(random.choices(results, k=30))
        return lambda level: rising[level - 1]
    return lambda *_: random.choice(results)


def random_bands(random):
    bands = []
    for level in [1, *sorted(random.sample(range(2, 16), random.randrange(12)))]:
        ranges = (tuple(sorted(random.choices(range(1, 11), k=2))) for _ in range(2))
        cuts = [0, *sorted(random.choices(range(101), k=random.randrange(6))), 100]
        bands.append(Band(level, *ranges, tuple(b - a for a, b in itertools.pairwise(cuts))))
    return bands


def random_table(name, seed):
    declared, random = TABLES[name], Random(seed)
    return random_bands(random) if isinstance(declared, Deals) else random_rule(declared, random)


def values_of(declared):
    if isinstance(declared, Rule | Deals):
        [name] = (name for name in TABLES if TABLES[name] is declared)
        return st.none() | st.integers(0, 2**32).map(lambda seed: random_table(name, seed))
    if isinstance(declared, Switch):
        return st.booleans()
    values = (st.integers if declared.whole else st.floats)(declared.low, declared.high)
    return st.none() | values if declared.can_be_off else values


def trays(config):
    """Slots made of runs, many of them nearly long enough, so that chains are common."""
    nearly = st.integers(config.merge_threshold - config.coins_minted, config.merge_threshold)
    run = st.tuples(st.integers(1, 4) | st.just(config.tier_count), st.integers(1, 3) | nearly)
    slot = st.lists(run, max_size=3).map(
        lambda runs: [tier for tier, count in runs for _ in range(count)][: config.slot_capacity]
    )
    return st.lists(slot, max_size=15)


@st.composite
def openings(draw):
    """Keyword arguments for `Game`."""
    config = draw(configs())
    seed = draw(st.integers(0, 2**64 - 1))
    return {"config": config, "seed": seed, "slots": draw(st.none() | trays(config))}


def steps():
    """A config to change to, the index of a legal move, or a burst of the tidy bot."""
    return st.lists(configs() | st.integers(0, 209) | st.just("tidy"), min_size=3, max_size=12)


def play(game, plan):
    """Yield the events of each action."""
    for step in plan:
        if isinstance(step, GameConfig):
            if events := game.configure(**all_fields(step)):
                yield events
        elif step == "tidy":
            for _ in range(20):
                if not game.over:
                    move = bots.tidy(game)
                    yield game.move(*move) if move else game.deal()
        elif not game.over:
            moves = game.legal_moves()
            yield game.move(*moves[step % len(moves)]) if moves and step % 3 else game.deal()


@st.composite
def games(draw):
    game = Game(**draw(openings()))
    list(play(game, draw(steps())))
    return game
