"""The master as a judge: python -m benchmarks.judge

Under four sets of rules, players of rising strength are reviewed, and playouts check the turns that
are called mistakes.
"""

import itertools
import random
import statistics
import time
from collections.abc import Sequence

import numpy as np

from coinrush_widget import Game, GameConfig, Master, lab, presets
from coinrush_widget.core.jobs import Job
from coinrush_widget.lab.compiled.master import scratch
from coinrush_widget.lab.compiled.playouts import CURVE_POINT, RESULT, play_with_master
from coinrush_widget.lab.compiled.state import rulebook, states_of
from coinrush_widget.lab.reviews import CompiledJudge, GameReview
from coinrush_widget.lab.running.workers import new_stop_flag
from coinrush_widget.rush.actions import Line
from coinrush_widget.rush.bots.budget import move_budget
from coinrush_widget.rush.bots.master import EXPERT_WIDTH, net_for
from coinrush_widget.rush.game import timeline_of
from coinrush_widget.rush.history import LAST_DEAL, Turn, after, turns_of
from coinrush_widget.rush.review.findings import sketch_game
from coinrush_widget.rush.review.judge import Gap

MASTER = Master.general()
GAMES, SKETCHED, CHECKED_TURNS, PLAYOUTS, FIRST_SEED = 16, 2, 30, 200, 1000
RULES = {
    "Rush": presets.RUSH,
    "no flying": presets.RUSH.replace(flying=False),
    "next deal shown, threshold 8": presets.RUSH.replace(show_next_deal=True, merge_threshold=8),
    "Tower": presets.TOWER,
}


def games_of_players(config: GameConfig) -> dict[str, list[Game]]:
    seeds = range(FIRST_SEED, FIRST_SEED + GAMES)
    games = {"never moves": [played(config, seed, None) for seed in seeds]}
    for bot in "random", "tidy", "planner":
        runs = lab.simulate(config, bot=bot, games=GAMES, seed=FIRST_SEED, progress=False)
        games[bot] = [runs.replay(number) for number in range(GAMES)]
    games["expert"] = [played(config, seed, MASTER.with_width(EXPERT_WIDTH)) for seed in seeds]
    return games


def played(config: GameConfig, seed: int, master: Master | None) -> Game:
    """Played with the judge's compiled search, since `Runs.replay` would search in plain Python."""
    game = Game(config, seed=seed)
    judge = master and CompiledJudge(timeline_of(game), 0, master)
    while not game.over:
        for move in judge.line(timeline_of(game)) if judge else ():
            game.move(*move)
        game.deal()
    return game


def mean_and_error(values: Sequence[float], digits: int = 0) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):,.{digits}f} ± {error:,.{digits}f}"


def review_all(player: str, games: Sequence[Game]) -> list[GameReview]:
    reviews, seconds, began = [], [], time.process_time()
    for game in games:
        start = time.perf_counter()
        reviews.append(lab.review(game, progress=False))
        seconds.append(time.perf_counter() - start)
    mistakes, turns = sum(len(it.mistakes) for it in reviews), sum(len(it.table) for it in reviews)
    print(
        f"{player}: median score {statistics.median(it.score for it in games):,.0f}; "
        f"accuracy {mean_and_error([it.accuracy for it in reviews], 1)}; "
        f"{mistakes / turns:.1%} of {turns} turns are mistakes; "
        f"luck {mean_and_error([it.luck for it in reviews])}; "
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s, "
        f"mean processor time {(time.process_time() - began) / len(games):.2f} s"
    )
    return reviews


def measure_sketch(game: Game, review: GameReview) -> None:
    """Processor time, since a sketch runs on one thread and waits for nothing."""
    reports, pauses = [], [time.process_time()]
    job = Job(lambda _, findings: reports.append((time.process_time(), findings["accuracy"])))
    pauses += (time.process_time() for _ in sketch_game(game, 0, MASTER, job))
    (first, accuracy), began = reports[0], pauses[0]
    longest = max(b - a for a, b in itertools.pairwise(pauses))
    print(
        f"  without the lab: accuracy {accuracy:.0f} for {review.accuracy:.0f}; "
        f"first findings {first - began:.1f} s, all {pauses[-1] - began:.1f} s, "
        f"longest step {1000 * longest:.0f} ms"
    )


def playouts(turn: Turn, line: Line, first_seed: int) -> list[float]:
    """Final scores if `line` ends the turn, and the master plays on at width 1."""
    config = turn.start.position.config
    moves = move_budget(config)
    states = states_of(after(turn.start, line).position).repeat(2)
    states["turn_moves"] = moves  # `lab.simulate` would let the bot use the moves that were left.
    results, no_curve = np.zeros(PLAYOUTS, RESULT), np.zeros(0, CURVE_POINT)
    results["seed"] = first_seed + np.arange(PLAYOUTS)
    search = scratch(net_for(MASTER, config, moves), 1)
    play_with_master(
        states,
        rulebook(config),
        moves,
        LAST_DEAL,
        results,
        no_curve,
        new_stop_flag(),
        *search,
    )
    scores: list[float] = results["score"].tolist()
    return scores


def check_mistakes(mistakes: list[tuple[Turn, Line]], seed: int) -> None:
    gaps = [
        Gap.between(playouts(turn, better, seed), playouts(turn, turn.moves, seed))
        for turn, better in random.Random(seed).sample(mistakes, min(CHECKED_TURNS, len(mistakes)))
    ]
    confirmed = sum(it.points > 2 * it.error for it in gaps)
    backwards = sum(it.points < -2 * it.error for it in gaps)
    print(f"  of {len(gaps)} mistakes, {confirmed} confirmed and {backwards} reversed")


def measure(config: GameConfig) -> None:
    mistakes = []
    for player, games in games_of_players(config).items():
        reviewed = list(zip(games, review_all(player, games), strict=True))
        for game, review in reviewed[: SKETCHED if player in ("tidy", "planner") else 0]:
            measure_sketch(game, review)
        mistakes += [
            (turn, review.mistakes["better"][index])
            for game, review in reviewed
            for index, turn in enumerate(turns_of(timeline_of(game)))
            if index in review.mistakes.index and player in ("tidy", "planner", "expert")
        ]
    check_mistakes(mistakes, FIRST_SEED)


if __name__ == "__main__":
    for name, rules in RULES.items():
        print(f"{name}:")
        lab.review(Game(rules), progress=False)  # Compiles, or loads the cache.
        measure(rules)
