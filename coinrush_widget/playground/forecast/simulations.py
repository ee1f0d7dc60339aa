"""The Playground's jobs: a forecast's games, and a search for rules with a feel.

The kernel imports this module, so the lab, which takes seconds to load, is imported inside jobs.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Annotated, Any, NamedTuple, TypedDict

from ...core.jobs import THREADS, Job, JobFunction, Steps, offer_gil
from ...rush.bots.budget import USUAL_MAX_DEALS, stopping_deal
from ...rush.bots.master import search_by
from ...rush.bots.play import play_choice, play_out
from ...rush.bots.simple import Bot
from ...rush.bots.table import AnyBot, CompiledBot, MasterBot, PythonBot, is_master, parse_bot
from ...rush.config import NUMBERS, GameConfig
from ...rush.game import Game, note_assist, timeline_of
from ...rush.history import extend_curve, point_at

GAMES = 1000
MASTERS_GAMES = 200  # Each takes hundreds of times as long as tidy's.

# Games times moves a deal that the tidy bot gets through in about a fifth of a second.
_QUICK_WORK = 16_000
_FEWEST_GAMES = 10
_SIZES_WITHOUT_LAB = [5, 20, 50, 100, 200, 500, GAMES]
_MASTER_SIZES_WITHOUT_LAB = [1, 3, 5, 10]

BotChoice = str | Bot
"""A user's bot, or a built-in one's name, which spares sending a net to the subprocess."""


@dataclass(frozen=True)
class Sample:
    """The games to play for a forecast. Their seeds count from 0."""

    config: GameConfig
    bot: BotChoice
    moves_per_deal: int
    games: int
    max_deals: int = USUAL_MAX_DEALS


class Outlook(TypedDict):
    """A sample's scores and survival. Each list has a number for each deal, up to the cap.

    The last of `alive` is the share that is still playing, so after a deal limit it has a 0.
    """

    games: Annotated[int, "0 while the first game is being played. The lists are then shorter."]
    low: list[int]
    median: list[int]
    high: list[int]
    alive: list[float]


def last_deal(config: GameConfig) -> int:
    """The deal at which a forecast's games are stopped."""
    return config.deal_limit or USUAL_MAX_DEALS


def rules_of(config: GameConfig) -> GameConfig:
    """`config` without its colours, which change no game."""
    return GameConfig(**config.rules)


def suits_subprocess(bot: BotChoice) -> bool:
    """Whether `bot` can play in the subprocess. A user's function may need the kernel's objects."""
    return isinstance(parse_bot(bot), CompiledBot)


def sample_sizes(bot: AnyBot, moves_per_deal: int, *, has_lab: bool) -> list[int]:
    """How many games to play in each round. A slow bot starts with few, to show something soon."""
    if not has_lab:
        return _MASTER_SIZES_WITHOUT_LAB if is_master(bot) else _SIZES_WITHOUT_LAB
    work = _QUICK_WORK // bot.cost if isinstance(bot, CompiledBot) else 0
    affordable = work // max(1, moves_per_deal)
    sizes, growth = ([MASTERS_GAMES], 4) if is_master(bot) else ([GAMES], 10)
    while sizes[0] > max(affordable, _FEWEST_GAMES):
        sizes.insert(0, sizes[0] // growth)
    return sizes


# With the lab


def play_in_lab(sample: Sample, job: Job) -> Outlook:
    from ...lab.running.experiment import parse_experiment
    from ...lab.simulation import run_all

    experiment = parse_experiment(
        sample.config,
        bot=_cancellable(sample.bot, job),
        games=sample.games,
        seed=0,
        moves_per_deal=sample.moves_per_deal,
        max_deals=sample.max_deals,
        curves=True,
    )
    [runs] = run_all([experiment], _workers(job))
    band = runs.band().round().astype(int)
    alive = runs.survival()["alive"].tolist()
    if sample.max_deals == sample.config.deal_limit:
        alive.append(0.0)
    return Outlook(
        games=sample.games,
        low=band["low"].tolist(),
        median=band["median"].tolist(),
        high=band["high"].tolist(),
        alive=alive,
    )


@dataclass(frozen=True)
class FeelRequest:
    """Asks for rules near `config` whose games last `deals`, with a chain every `chain_every`."""

    config: GameConfig
    bot: BotChoice
    moves_per_deal: int
    deals: int
    chain_every: int


class FeelResult(NamedTuple):
    """The best rules found, and what they gave. `deals` is None if the median is past the cap."""

    config: GameConfig
    is_met: bool
    deals: float | None
    chains_per_deal: float


def tuned_fields(config: GameConfig) -> set[str]:
    """The numbers that a search may move. It holds the others, and the mechanics, as given."""
    fixed = {"score_multiplier", "move_limit"}
    if config.deal_limit is None:
        fixed.add("deal_limit")
    return NUMBERS.keys() - fixed


def search_for_feel(feel: FeelRequest, job: Job) -> FeelResult:
    """Tune the rules, and report the best config so far as progress."""
    from ...lab.tuning.tune import parse_request

    request = parse_request(
        {"median_deals": feel.deals, "chains_per_deal": 1 / feel.chain_every},
        feel.config,
        vary=tuned_fields(feel.config),
        bot=_cancellable(feel.bot, job),
        moves_per_deal=feel.moves_per_deal,
    )
    best = request.solve(_workers(job), job.report)[0]
    deals, chains = (it.estimate for it in best.estimates)
    is_met = all(goal.holds(it) for goal, it in zip(request.goals, (deals, chains), strict=True))
    return FeelResult(best.config, is_met, deals if math.isfinite(deals) else None, chains)


def _workers(job: Job) -> Any:
    import numpy as np

    from ...lab.running.workers import Workers

    return Workers(THREADS, stop=np.frombuffer(job.stop, np.bool_))


def _cancellable(choice: BotChoice, job: Job) -> AnyBot:
    """Wrap a Python bot so that it stops with the job, and lets the board run between its moves."""
    bot = parse_bot(choice)
    if not isinstance(bot, PythonBot):
        return bot
    choose_move = bot.function

    @wraps(choose_move, updated=())
    def take_turn(game: Game) -> tuple[int, int] | None:
        offer_gil()
        job.raise_if_cancelled()
        return choose_move(game)

    return PythonBot(take_turn)


# Without the lab

# For two bots: the wanted config, its baseline, and a few that a slider may return to.
REMEMBERED_SAMPLES = 12

Curves = dict[int, list[int]]
"""By seed, a game's score at each deal that it reached."""


class ReadableGames:
    """Plays samples on the readable engine, which gives the lab's figures, but slowly.

    Games are cached, so a larger sample builds on a smaller one.
    """

    def __init__(self) -> None:
        self._cache: dict[tuple[object, ...], Curves] = {}

    def job_for(self, sample: Sample) -> JobFunction:
        key = sample.config, parse_bot(sample.bot).name, sample.moves_per_deal, sample.max_deals
        curves = self._cache.pop(key, {})
        self._cache = dict([*self._cache.items(), (key, curves)][-REMEMBERED_SAMPLES:])
        return partial(_play_missing_games, sample, curves)


def _play_missing_games(sample: Sample, curves: Curves, job: Job) -> Steps[Outlook]:
    """Play up to the sample's size. A sample of one game is slow, so each deal is reported."""
    last, bot = stopping_deal(sample.config, sample.max_deals), parse_bot(sample.bot)
    for seed in range(len(curves), sample.games):
        game = Game(sample.config, seed=seed)
        note_assist(game, "bot")
        points = [point_at(timeline_of(game).position)]
        for _ in _play_out_in_steps(game, bot, sample.moves_per_deal, last):
            deals = len(points)
            extend_curve(points, timeline_of(game).position)
            if sample.games == 1 and len(points) > deals:
                scores, alive = [point.score for point in points], [1.0] * len(points)
                job.report(Outlook(games=0, low=scores, median=scores, high=scores, alive=alive))
            yield
        curves[seed] = [point.score for point in points]
    return _summarise(sample, [curves[seed] for seed in range(sample.games)])


def _play_out_in_steps(game: Game, bot: AnyBot, budget: int, last: int) -> Iterator[object]:
    """As `play_out`, but a master's search has pauses too, so that the board needn't wait."""
    if not isinstance(bot, MasterBot):
        yield from play_out(game, bot, budget, last)
        return
    while not (game.over or timeline_of(game).position.deals == last):
        plan = yield from search_by(bot.master, timeline_of(game).position, budget).run(
            bot.master.width
        )
        play_choice(game, plan.line[0] if plan.line else None)
        yield None


def _summarise(sample: Sample, curves: Sequence[list[int]]) -> Outlook:
    deals = range(sample.max_deals)
    # A finished game keeps its score.
    scores = [sorted(curve[min(deal, len(curve) - 1)] for curve in curves) for deal in deals]
    alive = [sum(len(curve) > deal for curve in curves) / len(curves) for deal in deals]
    if sample.max_deals == sample.config.deal_limit:
        alive.append(0.0)
    low, median, high = ([_quantile(it, share) for it in scores] for share in (0.1, 0.5, 0.9))
    return Outlook(games=len(curves), low=low, median=median, high=high, alive=alive)


def _quantile(ordered: Sequence[int], share: float) -> int:
    """Interpolate from the nearer neighbour, as NumPy does, so that halves round the same way."""
    index, part = divmod((len(ordered) - 1) * share, 1)
    below, above = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    gap = above - below
    return round(below + gap * part if part < 0.5 else above - gap * (1 - part))
