"""Search for the planner's weights with the cross-entropy method: python -m scripts.tune_planner

It starts from the present weights and prints better ones, if it finds any, for
`coinrush_widget/lab/compiled/planner.py`. Its seeds are far from those that people use.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from coinrush_widget import presets
from coinrush_widget.lab.compiled import planner
from coinrush_widget.lab.compiled.planner import Weights
from coinrush_widget.lab.compiled.playouts import CURVE_POINT, RESULT, play_with_planner
from coinrush_widget.lab.compiled.state import blank_states, rulebook
from coinrush_widget.lab.running.workers import new_stop_flag

GAMES = {presets.CLASSIC: 80, presets.CASCADE: 20, presets.SQUEEZE: 30}
MOVES_PER_DEAL, MAX_DEALS = 4, 100
GENERATIONS, CANDIDATES, ELITE = 30, 32, 8
FIRST_SEED = 10**9
LEAST_SPREAD = 0.03


def fitness(first_seed: int, candidate: NDArray[np.float64]) -> float:
    """The mean log score, so that no config outweighs the others."""
    weights, scores = Weights(*map(float, candidate)), []
    for config, games in GAMES.items():
        results = np.zeros(games, RESULT)
        results["seed"] = first_seed + np.arange(games)
        job = (
            blank_states(1),
            rulebook(config),
            MOVES_PER_DEAL,
            MAX_DEALS,
            results,
            np.empty(0, CURVE_POINT),
        )
        play_with_planner(*job, new_stop_flag(), weights, *planner.scratch())
        scores.append(np.log1p(results["score"]))
    return float(np.concatenate(scores).mean())


def main() -> None:
    random = np.random.default_rng(0)
    mean = np.array(Weights())
    spread = np.full_like(mean, 0.4)
    with ThreadPoolExecutor() as pool:
        for generation in range(GENERATIONS):
            candidates = random.normal(mean, spread, (CANDIDATES, len(mean)))
            judge = partial(fitness, FIRST_SEED + 1000 * generation)
            elite = candidates[np.argsort(list(pool.map(judge, candidates)))[-ELITE:]]
            mean, spread = elite.mean(0), elite.std(0) + LEAST_SPREAD
            print(f"generation {generation + 1} of {GENERATIONS}", end="\r", flush=True)
    unseen = [FIRST_SEED - 1000 * (1 + trial) for trial in range(10)]
    for name, candidate in (("present", np.array(Weights())), ("found", mean.round(2))):
        score = np.expm1(np.mean([fitness(seed, candidate) for seed in unseen]))
        print(f"{name}: typical score {score:,.0f} with {Weights(*map(float, candidate))}")


if __name__ == "__main__":
    main()
