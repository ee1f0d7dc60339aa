"""Mine the puzzles from the master's games: python -m scripts.mine_puzzles OUTPUT.csv

docs/puzzles.md defines a puzzle and its grade. The shipped file's rows never change, since a
number or a date must keep its puzzle: new ones go at its end.
"""

import argparse
import csv
import itertools
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray

from coinrush_widget.events import Event, Flew, Merged, Moved
from coinrush_widget.lab.compiled import engine, master, roll
from coinrush_widget.lab.compiled.state import STATE, Records, State, blank_states, rulebook
from coinrush_widget.rush import rules
from coinrush_widget.rush.actions import Line
from coinrush_widget.rush.bots.master import master_for, net_for
from coinrush_widget.rush.bots.net import roll_of
from coinrush_widget.rush.bots.simple import tidiest_move
from coinrush_widget.rush.challenge import DAILY_RULES as RULES
from coinrush_widget.rush.position import SLOT_COUNT, Position
from coinrush_widget.rush.puzzles.puzzle import Idea, Pool
from coinrush_widget.rush.rules import Slots

WEEKS, FREE_PER_GRADE = 157, 50
GRADES = range(1, 8)
BASE_GRADES = {2: 1, 3: 2, 4: 4}  # By moves. Each twist adds one.
HARDEST_STRIPPED = 3
SHORTEST_CHAIN = 3
SHORTEST_WAITING = RULES.merge_threshold - RULES.coins_minted
MOST_SLOTS = {2: 12, 3: 11, 4: 9}  # By moves: more would be slow to search, and to take in.
MOST_LINES = 500  # Far more than lead to only two trays.
MASTER_WIDTH = 4
COURSE_SEEDS = range(1_000_000, 1_005_000)  # The other pools count up from 0.
CANDIDATES_PER_IDEA = 60

# The exhaustive search. `stack[moves]` is the position from which that many moves are left.

BOOK = rulebook(RULES)
MEMO_BITS = 15
MEMO = np.dtype([("slots", np.int64, SLOT_COUNT), ("counters", np.int64), ("points", np.int64)])
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


@numba.njit
def step(stack: Records, moves: int, source: int, target: int) -> int:
    """Make a move from `stack[moves]` to `stack[moves - 1]`, and return its points."""
    stack[moves - 1] = stack[moves]
    engine.move(stack[moves - 1], BOOK[0], source, target)
    return stack[moves - 1].score - stack[moves].score


@numba.njit
def best_last_move(stack: Records) -> int:
    """The most that one move scores. Only a move that completes a run can score."""
    state, best = stack[1], 0
    for target in range(state.unlocked):
        lacking = BOOK[0].merge_threshold - roll.front_run(state.slots[target])
        if lacking > engine.room(state, BOOK[0], target):
            continue
        needed = roll.pushed(0, roll.front_tier(state.slots[target]), lacking)
        for source in range(state.unlocked):
            if needed and source != target and roll.front(state.slots[source], lacking) == needed:
                best = max(best, step(stack, 1, source, target))
    return best


@numba.njit
def memo_index(state: State, counters: int) -> int:
    mixed = np.uint64(counters)
    for coins in state.slots:
        mixed = (mixed ^ (mixed >> np.uint64(32)) ^ np.uint64(coins)) * SCRAMBLE
    return np.int64(mixed >> np.uint64(64 - MEMO_BITS))


@numba.njit
def is_memo_of(entry: State, state: State, counters: int) -> bool:
    for slot in range(SLOT_COUNT):
        if entry.slots[slot] != state.slots[slot]:
            return False
    return entry.counters == counters


@numba.njit
def most_points(stack: Records, moves: int, memo: Records) -> int:
    """The most that up to `moves` moves score. The memo holds whole positions, so it is exact."""
    if moves <= 1:
        return best_last_move(stack) if moves else 0
    state = stack[moves]
    counters = moves | state.unlocked << 8 | state.progress << 16
    entry = memo[memo_index(state, counters)]
    if is_memo_of(entry, state, counters):
        return entry.points
    best, with_room = 0, engine.slots_with_room(state, BOOK[0])
    for source in range(state.unlocked):
        targets = engine.targets(state, BOOK[0], with_room, source)
        for target in range(state.unlocked):
            if targets >> target & 1:
                points = step(stack, moves, source, target)
                rest = best_last_move(stack) if moves == 2 else most_points(stack, moves - 1, memo)
                best = max(best, points + rest)
    for slot in range(SLOT_COUNT):
        entry.slots[slot] = state.slots[slot]
    entry.counters, entry.points = counters, best
    return best


@numba.njit
def list_lines(
    stack: Records, moves: int, memo: Records, ends: Records, lines: NDArray[np.int64], count: int
) -> int:
    """Add each best line to `lines` and its last position to `ends`. Returns the new count.

    The last row of `lines` holds the line that is being tried, with its last move first.
    """
    if moves == 0:
        ends[count] = stack[0]
        for index in range(lines.shape[1]):
            lines[count, index] = lines[-1, index]
        return count + 1
    state, best = stack[moves], most_points(stack, moves, memo)
    with_room = engine.slots_with_room(state, BOOK[0])
    for source in range(state.unlocked):
        targets = engine.targets(state, BOOK[0], with_room, source)
        for target in range(state.unlocked):
            if targets >> target & 1 and count < len(ends):
                points = step(stack, moves, source, target)
                if points + most_points(stack, moves - 1, memo) == best:
                    lines[-1, moves - 1] = SLOT_COUNT * source + target
                    count = list_lines(stack, moves - 1, memo, ends, lines, count)
    return count


# What a line does, on the readable engine.


@dataclass(frozen=True)
class Play:
    """One move of a line: the position before it, and what it caused."""

    before: Position
    moved: Moved
    merges: list[Merged]
    flights: list[Flew]

    @property
    def run(self) -> int:
        return self.before.front_run(self.moved.source)

    @property
    def covered(self) -> int | None:
        """The tier that the run lands on."""
        coins = self.before.slots[self.moved.target]
        return coins[-1] if coins else None

    @property
    def left_behind(self) -> list[int]:
        return self.before.slots[self.moved.source][: -self.moved.count]

    def flies_to(self, slot: int, tier: int) -> bool:
        return any((it.target, it.tier) == (slot, tier) for it in self.flights)


def start(slots: Slots) -> Position:
    return rules.start(RULES, 0, slots)[0]


def replay(slots: Slots, line: Line) -> list[Play]:
    position, plays = start(slots), []
    for move in line:
        before = position.copy()
        events: list[Event] = rules.move(position, *move)
        merges = [it for it in events if isinstance(it, Merged)]
        plays.append(Play(before, events[0], merges, [it for it in events if isinstance(it, Flew)]))
    return plays


def merges_on_offer(position: Position) -> list[tuple[int, int]]:
    slots, runs = position.slots, [position.front_run(it) for it in range(position.unlocked)]
    return [
        (source, target)
        for source, target in itertools.permutations(range(position.unlocked), 2)
        if runs[target] + min(runs[source], position.room(target)) >= RULES.merge_threshold
        and slots[source][-1] == slots[target][-1]
    ]


def holds_back(plays: list[Play]) -> bool:
    return any(not it.merges and merges_on_offer(it.before) for it in plays)


def stacks(plays: list[Play]) -> bool:
    return any(it.covered not in (None, it.moved.tier) for it in plays)


def splits(plays: list[Play]) -> bool:
    return any(not it.merges and it.moved.count < it.run for it in plays)


def merges_early(plays: list[Play]) -> bool:
    return any(it.merges for it in plays[:-1])


def chains_far(plays: list[Play]) -> bool:
    return any(len(it.merges) > SHORTEST_CHAIN for it in plays)


TWISTS = holds_back, stacks, splits, merges_early, chains_far


def grade_of(plays: list[Play]) -> int:
    return min(GRADES[-1], BASE_GRADES[len(plays)] + sum(twist(plays) for twist in TWISTS))


# The course's ideas: whether a line shows each.


def only_flies(plays: list[Play]) -> bool:
    """The first move makes no merge, and all the waiting runs are in plain view from the start."""
    first = plays[0].before
    return not plays[0].merges and all(
        rules.coins_awaited(first, it.target) and first.slots[it.target][-1] == it.tier
        for it in plays[-1].flights
    )


def grows_in_place(plays: list[Play]) -> bool:
    """New coins join the run behind them, which then waits for the last chain."""
    return any(
        merged.index > 0
        and after.before.slots[merged.slot][merged.index - 1] == merged.tier + 1
        and plays[-1].flies_to(merged.slot, merged.tier + 1)
        for play, after in itertools.pairwise(plays)
        for merged in play.merges[-1:]
        if merged.index < len(after.before.slots[merged.slot])
    )


def uncovers(play: Play, last: Play) -> bool:
    """`play` uncovers a run that is long enough to wait, and `last` sends coins to it."""
    front = play.left_behind[-SHORTEST_WAITING:]
    is_waiting = len(front) == SHORTEST_WAITING and len(set(front)) == 1
    return is_waiting and last.flies_to(play.moved.source, front[0])


def digs(plays: list[Play]) -> bool:
    return any(uncovers(it, plays[-1]) and not it.merges for it in plays[:-1])


def finds_room(plays: list[Play]) -> bool:
    """A run that is long enough to wait is moved, only because it can't be completed there."""
    used = {slot for it in plays[1:] for slot in (it.moved.source, it.moved.target)}
    used |= {it.target for it in plays[-1].flights}
    first = plays[0]
    return (
        SHORTEST_WAITING
        <= first.run
        < RULES.merge_threshold - first.before.room(first.moved.source)
        and plays[-1].flies_to(first.moved.target, first.moved.tier)
        and first.moved.source not in used
    )


def delays_the_merge(plays: list[Play]) -> bool:
    last = plays[-1].moved
    return (last.source, last.target) in merges_on_offer(plays[0].before)


def uncovers_while_merging(plays: list[Play]) -> bool:
    return uncovers(plays[-1], plays[-1])


def starts_low(plays: list[Play]) -> bool:
    """A later step of the chain could be merged at once."""
    first, later = plays[0].before, {it.tier for it in plays[-1].merges[1:]}
    return any(first.slots[source][-1] in later for source, _ in merges_on_offer(first))


def feeds(plays: list[Play]) -> bool:
    """The coins that an early merge mints are moved on."""
    return any(
        (later.moved.source, later.moved.tier) == (merged.slot, merged.tier + 1)
        for play, later in itertools.combinations(plays, 2)
        for merged in play.merges[-1:]
    )


def clears_by_merging(plays: list[Play]) -> bool:
    return any(uncovers(it, plays[-1]) and it.merges for it in plays[:-1])


IDEAS: dict[Idea, Callable[[list[Play]], bool]] = {
    "waiting": only_flies,
    "hold": delays_the_merge,
    "dig": digs,
    "uncover": uncovers_while_merging,
    "room": finds_room,
    "low": starts_low,
    "stack": stacks,
    "in_place": grows_in_place,
    "clear": clears_by_merging,
    "feed": feeds,
    "split": splits,
    "long": lambda plays: len(plays[-1].merges) >= 5,
}


# Proving and stripping.


@dataclass(frozen=True)
class Proven:
    """A puzzle, with every line that solves it."""

    slots: Slots
    target: int
    lines: tuple[Line, ...]

    def plays(self) -> list[list[Play]]:
        return [replay(self.slots, line) for line in self.lines]

    @property
    def moves(self) -> int:
        return len(self.lines[0])

    def needs(self, idea: Idea) -> bool:
        return all(map(IDEAS[idea], self.plays()))

    def easiest(self) -> tuple[int, Line]:
        """The grade, and a line of that grade."""
        return min(zip(map(grade_of, self.plays()), self.lines, strict=True))


def tidy_score(slots: Slots, moves: int) -> int:
    position = start(slots)
    for _ in range(moves):
        if move := tidiest_move(position):
            rules.move(position, *move)
    return position.score


class Prover:
    """The search's memory, which serves one tray after another."""

    def __init__(self) -> None:
        self._stack = blank_states(max(MOST_SLOTS) + 1)
        self._memo = np.zeros(1 << MEMO_BITS, MEMO)
        self._ends = np.zeros(MOST_LINES, STATE)
        self._lines = np.zeros((MOST_LINES + 1, max(MOST_SLOTS)), np.int64)
        self._blank = self._stack[:1].copy()

    def prove(self, slots: Slots, moves: int) -> Proven | None:
        """The puzzle that this tray makes with that many moves, if it makes one."""
        if start(slots).score:
            return None
        fewer, target = self._most_points(slots, moves - 1), self._most_points(slots, moves)
        if target == fewer:
            return None
        count = list_lines(self._stack, moves, self._memo, self._ends, self._lines, 0)
        ends = self._ends[:count]
        if count == MOST_LINES or ends["best_chain"].min() < SHORTEST_CHAIN:
            return None
        if len({it.tobytes() for it in ends["slots"]}) > 2 or tidy_score(slots, moves) == target:
            return None
        rows = self._lines[:count, moves - 1 :: -1].tolist()
        lines = tuple(tuple(divmod(it, SLOT_COUNT) for it in row) for row in rows)
        return Proven(slots, target, lines)

    def _most_points(self, slots: Slots, moves: int) -> int:
        self._stack[moves] = self._blank[0]
        self._stack["slots"][moves, : len(slots)] = [roll_of(list(coins)) for coins in slots]
        self._stack["unlocked"][moves] = len(slots)
        return most_points(self._stack, moves, self._memo)

    def strip(self, puzzle: Proven, idea: Idea | None = None) -> Proven:
        """Take slots and runs away for as long as the target, and any idea, remain."""
        for slots in smaller_trays(puzzle.slots):
            smaller = self.prove(slots, puzzle.moves)
            if smaller and smaller.target == puzzle.target and (not idea or smaller.needs(idea)):
                return self.strip(smaller, idea)
        return puzzle


def runs_of(coins: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [tuple(run) for _, run in itertools.groupby(coins)]


def smaller_trays(slots: Slots) -> Iterator[Slots]:
    """The tray without one of its slots, and then without one of its runs."""
    if len(slots) > RULES.starting_slots:
        for slot in range(len(slots)):
            yield slots[:slot] + slots[slot + 1 :]
    for slot, runs in enumerate(map(runs_of, slots)):
        for index in range(len(runs)):
            rest = tuple(itertools.chain(*runs[:index], *runs[index + 1 :]))
            yield (*slots[:slot], rest, *slots[slot + 1 :])


# Mining.


@cache
def master_scratch() -> tuple[Records, Records]:
    return master.scratch(net_for(master_for(RULES), RULES, RULES.move_limit), MASTER_WIDTH)


def trays_before_chains(seed: int) -> Iterator[tuple[Slots, int]]:
    """The trays of one game from which the master is 2 to 4 moves from a chain, with that count."""
    states, (searches, beams) = blank_states(2), master_scratch()
    state, no_seeds, value = states[1], np.zeros(0, np.uint64), np.zeros(1)
    engine.start(state, BOOK[0], np.uint64(seed))
    while not state["over"] and state["unlocked"] <= max(MOST_SLOTS.values()):
        master.plan_futures(states, BOOK, RULES.move_limit, searches, beams, no_seeds, value)
        trays = []
        for action in searches["line"][0, : searches["length"][0]].tolist():
            trays.append(state["slots"][: state["unlocked"]].tolist())
            merges = state["merges"]
            engine.move(state, BOOK[0], *divmod(action, SLOT_COUNT))
            if state["merges"] - merges >= SHORTEST_CHAIN:
                for moves, rolls in enumerate(reversed(trays), 1):
                    if len(rolls) <= MOST_SLOTS.get(moves, 0):
                        yield tuple(tuple(roll.unpack(it)) for it in rolls), moves
        engine.deal(state, BOOK[0])


def likeness(slots: Slots) -> Slots:
    """The same for trays that differ only by the order of slots, or by a shift of all tiers."""
    lowest = min(itertools.chain(*slots))
    return tuple(sorted(tuple(tier - lowest for tier in coins) for coins in slots if coins))


def course_candidates(prover: Prover) -> dict[Idea, list[Proven]]:
    """For each idea, stripped puzzles of two or three moves that can't be solved without it."""
    found: dict[Idea, list[Proven]] = {idea: [] for idea in IDEAS}
    taken = Counter()
    for seed in COURSE_SEEDS:
        for slots, moves in trays_before_chains(seed):
            if moves <= 3 and (puzzle := prover.prove(slots, moves)):
                for idea in IDEAS:
                    if taken[idea, moves] < CANDIDATES_PER_IDEA and puzzle.needs(idea):
                        taken[idea, moves] += 1
                        found[idea].append(prover.strip(puzzle, idea))
    return found


def clutter(puzzle: Proven, idea: Idea) -> tuple[int, ...]:
    """Least for the puzzle that shows `idea` with the least else to see."""
    plays, order = puzzle.plays(), list(IDEAS)
    shown = {it for it in order[1:] if any(map(IDEAS[it], plays))}
    untaught = shown & set(order[order.index(idea) + 1 :])
    buried = sum(len(runs_of(coins)[1:]) for coins in puzzle.slots)
    coins = sum(map(len, puzzle.slots))
    return len(untaught), puzzle.moves, len(shown), buried, len(puzzle.slots), coins, puzzle.target


def choose_course(candidates: dict[Idea, list[Proven]]) -> dict[Idea, Proven]:
    return {idea: min(candidates[idea], key=partial(clutter, idea=idea)) for idea in IDEAS}


def mine(prover: Prover, per_grade: int) -> dict[int, list[Proven]]:
    """That many puzzles of each grade, no two alike and no two from one game."""
    found: dict[int, list[Proven]] = {grade: [] for grade in GRADES}
    seen = set()
    for seed in itertools.count():
        wanted = {grade for grade in GRADES if len(found[grade]) < per_grade}
        if not wanted:
            break
        # Longer puzzles are rarer, so they get the first chance.
        for slots, moves in sorted(trays_before_chains(seed), key=lambda tray: -tray[1]):
            if wanted.isdisjoint(range(BASE_GRADES[moves], BASE_GRADES[moves] + len(TWISTS))):
                continue
            puzzle = prover.prove(slots, moves)
            if puzzle and min(wanted) <= puzzle.easiest()[0] <= HARDEST_STRIPPED:
                puzzle = prover.strip(puzzle)
            is_new = puzzle and likeness(puzzle.slots) not in seen
            if is_new and (grade := puzzle.easiest()[0]) in wanted:
                seen.add(likeness(puzzle.slots))
                found[grade].append(puzzle)
                break
        if seed % 500 == 0:
            print(f"{seed} games:", *(len(it) for it in found.values()), file=sys.stderr)
    return found


def into_pools(
    course: dict[Idea, Proven], by_grade: dict[int, list[Proven]]
) -> Iterator[tuple[Pool, Idea | None, Proven]]:
    """All puzzles in the order of their numbers, without those that are like one of the course."""
    chance, taught = random.Random(0), {likeness(it.slots) for it in course.values()}
    piles = [[it for it in by_grade[grade] if likeness(it.slots) not in taught] for grade in GRADES]
    for pile in piles:
        chance.shuffle(pile)
    for idea, puzzle in course.items():
        yield "course", idea, puzzle
    free = [pile.pop() for pile in piles for _ in range(FREE_PER_GRADE)]
    # Free play gets harder, but mixes neighbouring grades.
    for puzzle in sorted(free, key=lambda it: it.easiest()[0] + chance.uniform(0, 3)):
        yield "free", None, puzzle
    for _ in range(WEEKS):
        for pile in piles:
            yield "daily", None, pile.pop()


def write(path: Path, puzzles: Iterator[tuple[Pool, Idea | None, Proven]]) -> None:
    with path.open("w", encoding="ascii", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["number", "pool", "grade", "idea", "target", "slots", "solution"])
        for number, (pool, idea, puzzle) in enumerate(puzzles, 1):
            grade, line = puzzle.easiest()
            slots = " ".join("".join(map(str, coins)) or "-" for coins in puzzle.slots)
            solution = " ".join(f"{source:x}{target:x}" for source, target in line)
            writer.writerow([number, pool, grade, idea, puzzle.target, slots, solution])


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine the puzzles from the master's games.")
    parser.add_argument("output", type=Path, help="the CSV file to write")
    output, prover = parser.parse_args().output, Prover()
    course = choose_course(course_candidates(prover))
    write(output, into_pools(course, mine(prover, WEEKS + FREE_PER_GRADE + len(course))))


if __name__ == "__main__":
    main()
