"""How often and how fast `tune` meets goals that can be met: python -m benchmarks.lab.tuning

Each problem takes a random legal config, and two of its finite, non-zero measures as the goals.
"""

import argparse
import statistics
import time
from collections.abc import Iterator

import numpy as np

from coinrush_widget import GameConfig, lab
from coinrush_widget.lab.tuning.space import Space

SPACE = Space(GameConfig(), None)
GOALS_SEED = 10**9  # Far from the games that `tune` plays.


def problems(count: int, seed: int) -> Iterator[dict[str, float]]:
    random = np.random.default_rng(seed)
    for point in SPACE.spread(random.random((count, len(SPACE.fields)))):
        runs = lab.simulate(SPACE.config(point), seed=GOALS_SEED, curves=False, progress=False)
        measures = runs.summary()["estimate"].dropna()
        yield measures[measures != 0].sample(2, random_state=random).to_dict()


def with_tune(goals: dict[str, float]) -> tuple[bool, GameConfig]:
    found = lab.tune(goals, progress=False)
    return found.met, found.config


def with_optuna(goals: dict[str, float]) -> tuple[bool, GameConfig]:
    """TPE, for 150 trials of 1,000 games. Its best is checked on 10,000 fresh ones."""
    import optuna

    def misses(config: GameConfig, **sample: int) -> np.ndarray:
        runs = lab.simulate(config, curves=False, progress=False, **sample)
        found = runs.summary()["estimate"][list(goals)].to_numpy()
        return np.nan_to_num(np.abs(found / list(goals.values()) - 1), nan=5)

    def config_of(steps: dict[str, int]) -> GameConfig:
        return SPACE.config(SPACE.legalise(np.array([list(steps.values())]))[0])

    def loss(trial: optuna.Trial) -> float:
        ends = zip(SPACE.fields, SPACE.last.tolist(), strict=True)
        steps = {name: trial.suggest_int(name, 0, last) for name, last in ends}
        return misses(config_of(steps), seed=2**62).max()

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, multivariate=True))
    study.optimize(loss, n_trials=150)
    config = config_of(study.best_params)
    return bool(misses(config, games=10_000).max() <= 0.05), config


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lab.tuning", description=__doc__)
    parser.add_argument("--problems", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0, help="chooses the problems")
    parser.add_argument("--optuna", action="store_true", help="try Optuna in place of tune")
    given = parser.parse_args()
    solve, rows = with_optuna if given.optuna else with_tune, []
    lab.tune({"mean_level": 5}, vary="tier_count", games=100)  # Compiles and imports.
    for goals in problems(given.problems, given.seed):
        wall, cpu = time.perf_counter(), time.process_time()
        met, config = solve(goals)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        moved = sum(getattr(config, it) != getattr(SPACE.base, it) for it in SPACE.fields)
        rows.append((met, wall, cpu, moved))
        asked = ", ".join(f"{name} {value:.4g}" for name, value in goals.items())
        print(
            f"{'met' if met else 'MISSED':7}{wall:5.1f} s {cpu:5.1f} s of CPU  {asked}", flush=True
        )
    met, *columns = zip(*rows, strict=True)
    wall, cpu, moved = map(statistics.median, columns)
    print(f"Met {sum(met)} of {len(met)}. Medians: {wall:.2f} s, {cpu:.2f} s of CPU, {moved} moved")


if __name__ == "__main__":
    main()
