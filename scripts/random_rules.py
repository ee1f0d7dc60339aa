"""Random sets of rules, like those that people design, to train and to measure the master on."""

import itertools
from collections.abc import Callable
from random import Random

from coinrush_widget import Band, GameConfig, presets
from coinrush_widget.rush.bots.budget import move_budget
from coinrush_widget.rush.config import MAX_POINTS, RULES, TABLES, Switch, all_fields

STARTS = {
    presets.RUSH: 60,
    presets.CLASSIC: 25,
    presets.CASCADE: 6,
    presets.SQUEEZE: 6,
    presets.ZEN: 3,
}
CHANCES_OF_A_CHANGE = (0.06, 0.1, 0.15, 0.25, 0.5)
OWN_TABLES = 0.4


def random_rules(random: Random, with_tables: bool | None = None) -> tuple[GameConfig, int]:
    """A preset with some fields drawn anew, and a bot's moves for each deal."""
    [start] = random.choices(list(STARTS), list(STARTS.values()))
    fields, chance = all_fields(start), random.choice(CHANCES_OF_A_CHANGE)
    for name, values in RULES.items():
        if name in (*TABLES, "deal_limit", "score_multiplier") or random.random() > chance:
            continue
        if isinstance(values, Switch):
            fields[name] = not fields[name]
        else:
            steps = round((values.high - values.low) / values.step)
            fields[name] = round(values.low + values.step * random.randint(0, steps), 2)
    if fields["merge_threshold"] > fields["slot_capacity"]:
        fields["slot_capacity"] = random.randint(fields["merge_threshold"], 15)
    if random.random() < OWN_TABLES if with_tables is None else with_tables:
        for name in random.sample(list(TABLES), random.choice([1, 1, 1, 2, 2, 3, 4])):
            fields[name] = TABLE_MAKERS[name](random)
    config = GameConfig(**fields)
    return config, move_budget(config, random.randint(1, 12) if random.random() < 0.06 else None)


def points(random: Random) -> Callable[[int, int], int]:
    power, base = random.choice([-1, 0, 0.5, 1, 1, 1, 2, 3]), random.uniform(0.6, 3.5)
    by_tier = random.choice([lambda tier: tier**power] * 3 + [lambda tier: 2 ** (tier - 1)])
    by_step = random.choice(
        [
            lambda step: 1,
            lambda step: step,
            lambda step: step**2,
            lambda step: step**3,
            lambda step: base ** (step - 1),
            lambda step: base ** (step - 1),
            lambda step: step > 1,
            lambda step: 1 + 9 * (step >= 3),
        ]
    )
    size, noise = random.choice([1, 10, 100]), random.choice([0, 0, 0, 0.4, 1])
    if random.random() < 0.1:
        return lambda tier, step: random.randint(0, 10 * size)
    return lambda tier, step: min(
        MAX_POINTS, round(size * by_tier(tier) * by_step(step) * random.lognormvariate(0, noise))
    )


def minted(random: Random) -> Callable[[int], int]:
    low, high, turn = random.randint(1, 4), random.randint(0, 4), random.randint(2, 6)
    return random.choice(
        [
            lambda tier: low if tier < turn else high,
            lambda tier: low if tier % 2 else high,
            lambda tier: random.randint(0, 4),
            lambda tier: random.randint(1, 3),
        ]
    )


def extra_moves(random: Random) -> Callable[[int, int], int]:
    least, moves = random.randint(1, 4), random.choice([1, 1, 1, 2, 3])
    return random.choice(
        [
            lambda tier, step: moves * (step >= least),
            lambda tier, step: moves * (tier > least),
            lambda tier, step: min(3, step - 1),
            lambda tier, step: random.choice([0, 0, moves]),
        ]
    )


def may_stack(random: Random) -> Callable[[int, int], bool]:
    share, tier_apart = random.uniform(0.3, 0.9), random.randint(1, 4)
    return random.choice(
        [
            lambda tier, onto: onto == 0 or onto >= tier,
            lambda tier, onto: onto <= tier,
            lambda tier, onto: onto == 0 or abs(onto - tier) <= 1,
            lambda tier, onto: onto in (0, tier, tier + 1),
            lambda tier, onto: onto == 0 or onto % 2 == tier % 2,
            lambda tier, onto: onto != 0 or tier <= tier_apart - 1,
            lambda tier, onto: tier != tier_apart or onto == tier,
            lambda tier, onto: onto in (0, tier) or random.random() < share,
            lambda tier, onto: random.random() < share,
        ]
    )


def open_slots(random: Random) -> Callable[[int], int]:
    first, pace = random.randint(3, 12), random.choice([0, 0.25, 0.5, 0.5, 1, 2])
    last = random.choice([15, random.randint(first, 15)])
    return lambda level: min(last, first + int(pace * (level - 1)))


def deal_table(random: Random) -> list[Band]:
    """Deals that mostly grow, and mostly spread over more tiers, as levels rise."""
    is_wild, bands = random.random() < 0.4, []
    levels = [1, *sorted(random.sample(range(2, 20), random.randint(0, 10 if is_wild else 4)))]
    stacks, size, tiers = random.randint(1, 4), random.randint(1, 2), random.randint(1, 4)
    for level in levels:
        if is_wild:
            stacks, size, tiers = random.randint(1, 8), random.randint(1, 5), random.randint(1, 6)
        shares = [random.random() + 0.2 for _ in range(tiers)]
        ends = [0, *(round(100 * it / sum(shares)) for it in itertools.accumulate(shares))]
        ranges = [
            (it, min(10, it + random.randint(0, more))) for it, more in ((stacks, 2), (size, 4))
        ]
        bands.append(Band(level, *ranges, tuple(b - a for a, b in itertools.pairwise(ends))))
        stacks, size = min(10, stacks + random.randint(0, 3)), size + random.randint(0, 1)
        tiers = min(6, tiers + random.randint(0, 2))
    return bands


TABLE_MAKERS = {
    maker.__name__: maker
    for maker in (points, minted, extra_moves, may_stack, open_slots, deal_table)
}
