"""What a very long game costs, in time and in bytes. Run: python benchmarks/long_game.py"""

import json
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from coinrush_widget import CoinRush, Game, GameConfig, Replay, bots, presets

ACTIONS = 100_000
LOAD_LENGTHS = (12_500, 25_000, 50_000, 100_000)
SAMPLES = 200
SLOW_SAMPLES = 5


def take_turn(game: Game) -> None:
    if move := bots.tidy(game):
        game.move(*move)
    else:
        game.deal()


def long_game() -> Game:
    """Real play, with deals, merges and chains. Under these rules the tidy bot never loses."""
    game = Game(presets.ZEN, seed=7)
    for _ in range(ACTIONS):
        take_turn(game)
    return game


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def state_bytes(board: CoinRush) -> int:
    """The state that goes to the browser, without Jupyter's envelope around it."""
    return len(json.dumps(board.get_state("_state")).encode())


def report(name: str, values: Sequence[float], unit: str) -> None:
    digits = 1 if unit == "ms" else 0
    median, worst = statistics.median(values), max(values)
    print(f"{name:<46}{median:>10,.{digits}f}{worst:>10,.{digits}f}  {unit}", flush=True)


def time_moves(board: CoinRush, count: int) -> list[float]:
    times: list[float] = []
    while len(times) < count:
        if move := bots.tidy(board.game):
            times.append(milliseconds(partial(board.move, *move)))
        else:
            board.deal()
    return times


def measure_actions(game: Game, folder: Path) -> None:
    board = CoinRush(game.copy())
    report("move", time_moves(board, SAMPLES), "ms")
    report("undo", [milliseconds(board.undo) for _ in range(SAMPLES)], "ms")
    replay = Replay(game)
    steps = random.Random(7).sample(range(ACTIONS), SAMPLES)
    jumps = [milliseconds(partial(setattr, replay, "step", step)) for step in steps]
    report("Replay jump", jumps, "ms")
    saving = CoinRush(game.copy(), autosave=folder / "autosave.json")
    report("move, with autosave", time_moves(saving, SAMPLES), "ms")


def measure_loading(game: Game, folder: Path) -> None:
    path = folder / "game.json"
    for length in LOAD_LENGTHS:
        shorter = game.at(length - 1)
        take_turn(shorter)  # This drops the undone actions, which a record would keep.
        shorter.save(path)
        times = [milliseconds(partial(Game.load, path)) for _ in range(SLOW_SAMPLES)]
        report(f"load {length:,} actions ({path.stat().st_size / 1000:,.0f} kB)", times, "ms")


def measure_messages(game: Game) -> None:
    for name, start in ("a new game", Game(seed=7)), (f"{ACTIONS:,} actions", game.copy()):
        board, sizes = CoinRush(start), []
        for _ in range(SAMPLES):
            take_turn(board.game)
            sizes.append(state_bytes(board))
        report(f"state per action, from {name}", sizes, "bytes")

    # Every slot at the largest capacity, in the tier that takes the most digits to write.
    config = GameConfig(tier_count=10, merge_threshold=15, slot_capacity=15)
    slots = [[9] + [10] * 14 for _ in range(14)] + [[9] + [10] * 12 + [9]]
    board = CoinRush(Game(config, seed=2**64 - 1, slots=slots))
    board.deal()
    report("state of the worst full tray", [state_bytes(board)], "bytes")
    board.configure(merge_threshold=5)
    report("the same, when a slider merges all of it", [state_bytes(board)], "bytes")

    # One move that chains through every tier, with the rest of the tray as full as it can be.
    config = config.replace(merge_threshold=5, level_up_frequency=3)
    filler = [10, 10, 10, 10, 9] * 3
    waiting = [filler[:10] + [tier] * 4 for tier in range(1, 11)]
    waiting[8][9] = 8  # Or the filler's 9 would complete this run.
    board = CoinRush(Game(config, seed=2**64 - 1, slots=[*waiting, *[filler] * 4, [1]]))
    board.move(14, 0)
    steps = board.game.statistics()["best_chain"]
    report(f"a full tray, with a chain of {steps} steps", [state_bytes(board)], "bytes")


def main() -> None:
    game = long_game()
    print(f"{f'At {ACTIONS:,} actions, through the widget':<46}{'median':>10}{'worst':>10}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COINRUSH_HOME"] = folder  # Leave the user's best scores alone.
        measure_actions(game, Path(folder))
        measure_loading(game, Path(folder))
        measure_messages(game)


if __name__ == "__main__":
    main()
