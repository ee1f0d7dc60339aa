"""Rules for the table editor to start from, each with the line of Python that gives it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...rush.config import GameConfig

RuleName = Literal["points", "minted", "extra_moves", "may_stack"]
IdeaName = Literal[
    "squares",
    "chains_only",
    "high_tiers",
    "rich_then_poor",
    "bank_early",
    "growing",
    "every_merge",
    "long_chains",
    "big_merges",
    "small_on_large",
    "neighbours",
    "no_empty_slots",
]


class Idea(NamedTuple):
    """`source` is only ever shown. A test holds it to `function`."""

    source: str
    function: Callable[..., int]


IDEAS: dict[RuleName, dict[IdeaName, Idea]] = {
    "points": {
        "squares": Idea("tier * step**2", lambda tier, step: tier * step**2),
        "chains_only": Idea("4 * tier * (step - 1)", lambda tier, step: 4 * tier * (step - 1)),
        "high_tiers": Idea("3 ** (tier - 1)", lambda tier, _step: 3 ** (tier - 1)),
    },
    "minted": {
        "rich_then_poor": Idea("3 if tier < 4 else 1", lambda tier: 3 if tier < 4 else 1),
        "bank_early": Idea("2 if tier < 4 else 0", lambda tier: 2 if tier < 4 else 0),
        "growing": Idea("min(tier, 4)", lambda tier: min(tier, 4)),
    },
    "extra_moves": {
        "every_merge": Idea("1", lambda _tier, _step: 1),
        "long_chains": Idea("min(step - 1, 3)", lambda _tier, step: min(step - 1, 3)),
        "big_merges": Idea("2 if tier > 2 else 0", lambda tier, _step: 2 if tier > 2 else 0),
    },
    "may_stack": {
        "small_on_large": Idea(
            "onto == 0 or onto >= tier", lambda tier, onto: onto == 0 or onto >= tier
        ),
        "neighbours": Idea(
            "onto == 0 or abs(onto - tier) < 2",
            lambda tier, onto: onto == 0 or abs(onto - tier) < 2,
        ),
        "no_empty_slots": Idea("onto != 0", lambda _tier, onto: onto != 0),
    },
}


def standard_source(config: GameConfig, name: RuleName) -> str:
    """Return the expression for the table that the config's switches give."""
    return {
        "points": f"tier * {config.chain_bonus} ** (step - 1)",
        "minted": str(config.coins_minted),
        "extra_moves": "1 if step > 1 else 0" if config.chain_refund else "0",
        "may_stack": "onto in (0, tier)" if config.same_tier_only else "True",
    }[name]
