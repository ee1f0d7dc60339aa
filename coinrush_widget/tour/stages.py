"""A stage, and how a game is judged against it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, cast

from ..core.rng import parse_seed_text
from ..rush.bots.budget import MAX_MOVES_PER_DEAL
from ..rush.bots.play import play_out
from ..rush.bots.table import parse_bot
from ..rush.config import JSON_NAMES, GameConfig, limits_set, mechanics_used, tables_used
from ..rush.events import DealStarted, Dealt, Event, GameOver, Merged, Moved
from ..rush.game import Game
from .documents import Node

TIERS = 7
MAX_STAGE_DEALS = 1_000

GoalKind = Literal["mint", "chain", "score"]


@dataclass(frozen=True)
class Goal:
    """Mint `count` coins of `tier`, reach a chain of `count` steps, or reach a score of `count`.

    `kind` is "mint", "chain" or "score".
    """

    kind: GoalKind
    count: int
    tier: int | None = None


@dataclass(frozen=True)
class Stage:
    """A game with a goal, and limits on deals and moves.

    `deals` is the most deals allowed, the opening one included. `three_stars` and `two_stars`
    are the most moves that earn that many stars.
    """

    config: GameConfig
    seed: int
    goal: Goal
    deals: int
    three_stars: int
    two_stars: int

    def stars_for(self, moves: int) -> int:
        return 1 + (moves <= self.two_stars) + (moves <= self.three_stars)


@dataclass(frozen=True)
class Tally:
    """What a run has achieved and used so far. Once it has an outcome, it no longer changes.

    `progress` counts toward the goal, and `tiers` are those of the coins that have appeared.
    """

    progress: int = 0
    deals: int = 0
    moves: int = 0
    score: int = 0
    tiers: frozenset[int] = frozenset()
    outcome: Literal["won", "lost"] | None = None

    def after(self, events: Iterable[Event], stage: Stage) -> Tally:
        """The tally after one more action, which caused `events`."""
        tally = self
        for event in events:
            if tally.outcome:
                return tally
            tally = tally._with(event, stage)
        is_won = not tally.outcome and tally.progress >= stage.goal.count
        return replace(tally, outcome="won") if is_won else tally

    def _with(self, event: Event, stage: Stage) -> Tally:
        match event:
            case DealStarted(number) if number <= stage.deals:
                return replace(self, deals=number)
            case DealStarted() | GameOver():
                return replace(self, outcome="lost")
            case Dealt(tier=tier):
                return replace(self, tiers=self.tiers | {tier})
            case Moved():
                return replace(self, moves=self.moves + 1)
            case Merged(tier=tier, minted=minted, step=step, points=points):
                progress = {
                    "mint": self.progress + (minted if tier + 1 == stage.goal.tier else 0),
                    "chain": max(self.progress, step),
                    "score": self.score + points,
                }[stage.goal.kind]
                tiers = self.tiers | {tier + 1} if minted else self.tiers
                return replace(self, progress=progress, score=self.score + points, tiers=tiers)
        return self


def tidy_tally(stage: Stage) -> Tally:
    """Play the stage with the tidy bot and no move budget, and return the final tally."""
    game = Game(stage.config, seed=stage.seed)
    tally = Tally().after(game.opening_events, stage)
    actions = play_out(game, parse_bot("tidy"), MAX_MOVES_PER_DEAL)
    while not tally.outcome:
        tally = tally.after(next(actions), stage)
    return tally


def parse_stage(node: Node, palette: tuple[str, ...]) -> Stage:
    fields = node.fields("config", "seed", "goal", "deals", "threeStars", "twoStars")
    config = fields["config"].parsed(GameConfig.from_dict).replace(tier_colors=palette)
    if config.tier_count > TIERS:
        raise ValueError(f"{node.place}.config: tierCount may be at most {TIERS}, one per emblem")
    if limits := limits_set(config):
        raise ValueError(
            f"{node.place}.config: {JSON_NAMES[limits[0]]} is not allowed; "
            "a stage has its own deals and stars"
        )
    if mechanics := [*mechanics_used(config), *tables_used(config)]:
        raise ValueError(
            f"{node.place}.config: {JSON_NAMES[mechanics[0]]} is not allowed; "
            "a stage is played by the standard rules"
        )
    three_stars = fields["threeStars"].whole(0, 10**6)
    return Stage(
        config,
        fields["seed"].parsed(lambda seed: parse_seed_text(str(seed))),
        _parse_goal(fields["goal"], config),
        fields["deals"].whole(1, MAX_STAGE_DEALS),
        three_stars,
        fields["twoStars"].whole(three_stars, 10**6),
    )


def _parse_goal(node: Node, config: GameConfig) -> Goal:
    fields = node.fields("kind", "count", optional=["tier"])
    kind = cast(GoalKind, fields["kind"].matching("mint|chain|score", '"mint", "chain" or "score"'))
    count = fields["count"].whole(1, config.tier_count if kind == "chain" else 10**9)
    if kind == "mint":
        return Goal(kind, count, fields["tier"].whole(2, config.tier_count))
    if fields["tier"].value is not None:
        raise fields["tier"].refuse(f"left out of a {kind} goal")
    return Goal(kind, count)
