"""Hints: a bot's choice with its reason, and the chain that a move would set off."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .. import rules
from ..actions import Line, moves_among
from ..events import Merged
from ..game import Game, copy_for_bot, timeline_of
from ..position import Position
from .budget import MAX_MOVES_PER_DEAL, USUAL_MOVES_PER_DEAL, move_budget
from .master import Master, search_by
from .play import play_choice
from .search import Plan, to_the_end
from .table import AnyBot, MasterBot

Reason = Literal[
    "chain",
    "merge",
    "setUpChain",
    "setUpMerge",
    "holdBack",
    "wait",
    "gather",
    "stack",
    "makeRoom",
    "uncover",
    "shift",
    "deal",
    "holdAndDeal",
    "finish",
    "stuck",
]


class Sequel(NamedTuple):
    """The rest of a master's plan, from the position that its hinted move leads to."""

    master: Master
    position: Position
    plan: Plan

    def applies(self, master: Master, position: Position) -> bool:
        return master == self.master and all(
            getattr(position, name) == getattr(self.position, name)
            for name in ("config", "slots", "score", "deals", "moves")
        )


@dataclass(frozen=True)
class Hint:
    """`count` is the steps of a chain, or else the coins of `tier` that the move is about."""

    reason: Reason
    move: tuple[int, int] | None = None
    tier: int = 0
    count: int = 0
    sequel: Sequel | None = field(default=None, compare=False, repr=False)


def budget_from(position: Position) -> int:
    """The turn's budget for a hint: the move limit, or without one the usual moves from now."""
    return position.config.move_limit or position.turn_moves + USUAL_MOVES_PER_DEAL


def think(master: Master, position: Position, sequel: Sequel | None) -> Generator[None, None, Hint]:
    """The master's hint, as steps that a job can pause. `sequel` comes from the hint before."""
    plan = yield from search_by(
        master, position, budget_from(position), move_budget(position.config)
    ).run(master.width)
    # A beam can miss the rest of its own plan, and so hint a move back and forth for ever. If a
    # plan yields only to a better one, each hint either raises the value or shortens the line.
    if sequel and sequel.applies(master, position) and sequel.plan.value >= plan.value:
        plan = sequel.plan
    hint = explain_line(position, plan.line)
    if hint.move is None:
        return hint
    after = position.copy()
    rules.move(after, *hint.move)
    return replace(hint, sequel=Sequel(master, after, Plan(plan.line[1:], plan.value)))


def hint_of(bot: AnyBot, game: Game, sequel: Sequel | None = None) -> Hint:
    """What `bot` would do next. The bot sees a copy of `game`. An illegal choice raises."""
    position, trial = timeline_of(game).position, game.copy()
    if isinstance(bot, MasterBot):
        return to_the_end(think(bot.master, position, sequel))
    if position.moves_left == 0:
        return explain(position, None)
    choose = bot.as_function(min(budget_from(position), MAX_MOVES_PER_DEAL))
    play_choice(trial, choose(copy_for_bot(game)))
    played = moves_among([timeline_of(trial).action(timeline_of(trial).length - 1)])
    return explain(position, played[0] if played else None)


def explain(position: Position, move: tuple[int, int] | None) -> Hint:
    """A single choice as a hint, whose reason is what the choice does at once."""
    if move is None:
        if not position.slots_with_room():
            return Hint("stuck")
        return Hint("finish" if position.deals_left == 0 else "deal")
    source, target = move
    giving, taking = position.slots[source], position.slots[target]
    tier, run = giving[-1], position.front_run(source)
    steps = chain_length(position, source, target)
    if steps > 1:
        return Hint("chain", move, tier, steps)
    if steps == 1:
        return Hint("merge", move, tier, position.config.merge_threshold)
    moved = min(run, position.room(target))
    if taking[-1:] == [tier]:
        return Hint("gather", move, tier, moved + position.front_run(target))
    if taking[-1:] == [tier + 1] and rules.coins_minted(position.config, tier):
        return Hint("stack", move, tier, moved)
    if moved == run < len(giving):
        return Hint("uncover", move, tier, moved)
    return Hint("makeRoom" if taking and moved == run else "shift", move, tier, moved)


def explain_line(position: Position, line: Line) -> Hint:
    """The first move of a planned turn as a hint, whose reason is what the whole line achieves."""
    hint = explain(position, line[0] if line else None)
    after, merges = position.copy(), []
    for move in line:
        merges += [event for event in rules.move(after, *move) if isinstance(event, Merged)]
    if merges:
        longest = max(merge.step for merge in merges)
        if longest > 1 and (hint.reason != "chain" or hint.count < longest):
            return Hint("setUpChain", hint.move, hint.tier, longest)
        if hint.reason in ("chain", "merge"):
            return hint
        return Hint("setUpMerge", hint.move, merges[0].tier, merges[0].count)
    if hint.move and _starts_waiting(position, after, hint.move[1], hint.tier):
        return Hint("wait", hint.move, hint.tier, after.front_run(hint.move[1]))
    if hint.reason != "finish" and (tier := _tier_that_can_merge(position)):
        return Hint("holdBack" if line else "holdAndDeal", hint.move, tier)
    return hint


def awaits_coins(position: Position, slot: int) -> bool:
    """Whether a merge's new coins would fly to the slot's front run, and complete it."""
    return rules.coins_awaited(position, slot) > 0


def _starts_waiting(before: Position, after: Position, slot: int, tier: int) -> bool:
    is_waiting = awaits_coins(after, slot) and after.slots[slot][-1] == tier
    return is_waiting and not awaits_coins(before, slot)


def _tier_that_can_merge(position: Position) -> int | None:
    merging = (move for move in rules.legal_moves(position) if chain_length(position, *move))
    return next((position.slots[source][-1] for source, _ in merging), None)


def chain_length(position: Position, source: int, target: int) -> int:
    """The longest chain that a legal move would set off: 0 for no merge, 1 for a plain one."""
    if position.slots[source][-1:] != position.slots[target][-1:]:
        return 0  # Only a run that grows can merge; this spares trying most moves.
    events = rules.move(position.copy(), source, target)
    return max((event.step for event in events if isinstance(event, Merged)), default=0)
