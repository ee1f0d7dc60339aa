"""A checked request to `tune`, and the work of answering it."""

from collections.abc import Callable
from dataclasses import dataclass

from ...core.checks import whole_number
from ...rush.bots.play import default_cap
from ...rush.bots.table import CompiledBot
from ...rush.config import NUMBERS, GameConfig
from ...rush.opening import parse_config
from ..experiment import parse_max_deals
from ..results.measures import Estimate, OwnMeasure
from ..running.progress import progress_bar
from ..running.workers import Workers
from .gauge import Gauge
from .goals import Goal, Player, parse_goals, parse_player
from .search import GROWTH, Effort, Search
from .space import Space

SEARCH_SEEDS = 2**62
"""Added to `seed` for the search, so that it never plays a game of the final check."""
LEAST_GAMES, MOST_GAMES = 100, 100_000
USUAL_GAMES, SLOW_BOTS_GAMES = 1000, 200


@dataclass(frozen=True)
class Checked:
    """A config, as it played on seeds that the search never saw."""

    config: GameConfig
    games: int
    estimates: list[Estimate]


@dataclass(frozen=True)
class Brief:
    space: Space
    goals: list[Goal]
    games: int
    seed: int
    max_deals: int

    def answer(
        self, workers: Workers, on_leader: Callable[[GameConfig], None] = lambda _: None
    ) -> list[Checked]:
        """The best config, and then the alternatives."""
        effort, asked = self._effort(), [(goal.player, goal.measure) for goal in self.goals]
        with progress_bar(None, is_wanted=workers.progress) as bar:
            gauge = Gauge(asked, self.max_deals, workers, bar, effort.first)
            search = Search(self.space, self.goals, gauge, effort, self.seed + SEARCH_SEEDS)
            for leader in search.rounds():
                on_leader(self.space.config(leader.point))
            # A goal that took many games to settle takes many to confirm.
            samples = [
                (self.space.config(it.point), max(self.games, 3 * it.games))
                for it in (search.leader(), *search.alternatives())
            ]
            found = gauge.read(samples, self.seed)
        return [Checked(*sample, it) for sample, it in zip(samples, found, strict=True)]

    def _effort(self) -> Effort:
        first = self.games // 10
        is_light = all(_is_quick(it.player) for it in self.goals) and not any(
            isinstance(goal.measure, OwnMeasure) for goal in self.goals
        )
        if is_light:
            return Effort(first, first * GROWTH**5, 3000 * self.games)
        return Effort(first, first * GROWTH**3, 150 * self.games)


def parse_brief(
    goals: object,
    config: object,
    *,
    vary: object = None,
    bot: object = "tidy",
    moves_per_deal: object = None,
    players: object = None,
    games: object = None,
    seed: object = 0,
    max_deals: object = None,
) -> Brief:
    space = Space(parse_config(config), vary)
    cap = parse_cap(max_deals, space)
    parsed = parse_goals(goals, players, parse_player(bot, moves_per_deal), cap)
    if games is None:
        games = USUAL_GAMES if all(_is_quick(it.player) for it in parsed) else SLOW_BOTS_GAMES
    return Brief(
        space,
        parsed,
        whole_number("games", games, LEAST_GAMES, MOST_GAMES, ValueError),
        whole_number("seed", seed, 0, SEARCH_SEEDS, ValueError),
        cap,
    )


def parse_cap(max_deals: object, space: Space) -> int:
    """By default, it stops no game before its deal limit."""
    if max_deals is not None:
        return parse_max_deals(max_deals)
    return (
        int(NUMBERS["deal_limit"].high) if "deal_limit" in space.fields else default_cap(space.base)
    )


def _is_quick(player: Player) -> bool:
    return isinstance(player.bot, CompiledBot) and player.bot.name != "planner"
