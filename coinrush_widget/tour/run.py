"""A run, which is one try at a stage or a Mashup, and the saving of unfinished runs."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, NoReturn

from ..core import store
from ..core.acting import atomic
from ..core.errors import IllegalMoveError
from ..core.listeners import Follower
from ..core.store import transaction
from ..rush.actions import Action, Shuffle, apply
from ..rush.events import Event
from ..rush.formats import record
from ..rush.game import Game, game_from, take_action, timeline_of
from ..rush.opening import Terms
from ..rush.position import Position
from ..rush.timeline import Timeline
from .albums import Rewards
from .city import Item
from .stages import Goal, Stage, Tally

STARS_WITH_HELP = 2
RUN_TERMS = Terms("during a City Tour run; game.copy() is free", sets_best_score=False)


@dataclass
class Ticket:
    """Identifies a run: who plays what. `place` is its city and stage, or None in a Mashup."""

    profile: str
    place: tuple[str, int] | None
    stage: Stage
    emblems: tuple[Item, ...]
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    rewards: Rewards | None = None
    """Set once the win has been stored."""
    storing: threading.Lock = field(default_factory=threading.Lock, compare=False, repr=False)
    """Held while the win is stored, so that two threads don't both store it."""


class RunStatus(NamedTuple):
    """A run after `actions`, which stop at the one that won or lost it.

    `stars` is the most that the run can still earn.
    """

    actions: tuple[Action, ...]
    position: Position
    tally: Tally
    had_help: bool
    stars: int


class Run:
    """One attempt at a stage. Play `game` until `won` or `lost`, then call `Tour.finish`.

    The first action that decides a run settles it, unless that action is undone. A run can't be
    copied or pickled.
    """

    def __init__(
        self, ticket: Ticket, spend_shuffle: Callable[[], None], past: Timeline | None = None
    ) -> None:
        self._ticket = ticket
        self._spend_shuffle = spend_shuffle
        start = timeline_of(Game(ticket.stage.config, seed=ticket.stage.seed))
        self._game = game = game_from(past or start, RUN_TERMS)
        tally = Tally().after(game.opening_events, ticket.stage)
        self._at_start = self._status = self._judge((), start.position, tally)
        # Judge after every action, so that a hint taken after the win costs no star.
        game.subscribe(Follower(lambda _: self._standing()))

    @property
    def game(self) -> Game:
        """The run's game. Its rules are fixed, but not its colours, and a copy is free."""
        return self._game

    @property
    def city(self) -> str | None:
        """The id of the run's city, or `None` in a Mashup."""
        return self._ticket.place and self._ticket.place[0]

    @property
    def stage(self) -> int | None:
        """The stage's number within its city, from 0, or `None` in a Mashup."""
        return self._ticket.place and self._ticket.place[1]

    @property
    def emblems(self) -> tuple[str, ...]:
        """The id of the emblem on each tier's coin, from tier 1."""
        return tuple(emblem.id for emblem in self._ticket.emblems)

    @property
    def goal(self) -> Goal:
        """What wins the run."""
        return self._ticket.stage.goal

    @property
    def progress(self) -> int:
        """How much of the stage's goal has been reached, out of `goal.count`."""
        return self._standing().tally.progress

    @property
    def deals_left(self) -> int:
        """The deals that remain. At 0 there may still be moves to make, but another deal loses."""
        return self._ticket.stage.deals - self._standing().tally.deals

    @property
    def won(self) -> bool:
        """Whether the goal has been reached."""
        return self._standing().tally.outcome == "won"

    @property
    def lost(self) -> bool:
        """Whether a deal has lost the run."""
        return self._standing().tally.outcome == "lost"

    @property
    def stars(self) -> int:
        """1 to 3 once the run is won, else 0."""
        return self._standing().stars if self.won else 0

    def shuffle(self) -> tuple[Event, ...]:
        """Spend one of the profile's shuffles. Undo takes back its effect, but not its cost.

        A shuffle that would change nothing is refused, and costs nothing.
        """
        if self._standing().tally.outcome or self._ticket.rewards is not None:
            raise IllegalMoveError("cannot shuffle: the run has ended")
        timeline_of(self._game).play(Shuffle())  # A dry run, so that a refusal costs nothing.
        self._spend_shuffle()
        return take_action(self._game, Shuffle())

    def _resumed(self, ticket_id: str, past: Timeline) -> "Run":
        """Rebuild a saved run of this same stage, from its id and its timeline."""
        return Run(replace(self._ticket, id=ticket_id), self._spend_shuffle, past)

    @atomic
    def _standing(self) -> RunStatus:
        """The run's status. It is worked out from the game's log, so the two agree."""
        played, known = self._game.actions, self._status
        if played[: len(known.actions)] != known.actions:
            known = self._at_start
        if not known.tally.outcome:
            count, position, tally = len(known.actions), known.position.copy(), known.tally
            while count < len(played) and not tally.outcome:
                tally = tally.after(apply(played[count], position), self._ticket.stage)
                count += 1
            known = self._judge(played[:count], position, tally)
        self._status = known
        return known

    def _judge(self, actions: tuple[Action, ...], position: Position, tally: Tally) -> RunStatus:
        had_help = bool(self._game.assists & {"undo", "hint"})
        stars = self._ticket.stage.stars_for(tally.moves)
        stars = min(stars, STARS_WITH_HELP) if had_help else stars
        return RunStatus(actions, position, tally, had_help, stars)

    def __repr__(self) -> str:
        name = "Mashup" if self.city is None else f"{self.city}, stage {self.stage}"
        status = self._standing().tally.outcome or f"{self.deals_left} deals left"
        return f"<Run: {name}, {self.progress} of {self.goal.count}, {status}>"

    def __reduce__(self) -> NoReturn:
        # A copy could be won a second time, with rules that are no longer fixed.
        raise TypeError("a run can't be copied or pickled, but its game can: run.game.copy()")


# What the tour and its widget may do with a run, besides what users may.

resume_run = Run._resumed
status_of = Run._standing


def ticket_of(run: Run) -> Ticket:
    return run._ticket


class SavedRun(NamedTuple):
    row: int
    ticket_id: str
    place: tuple[str, int] | None
    timeline: Timeline


def read_saved_runs(profile: str) -> list[SavedRun]:
    """The profile's unfinished runs, latest first. Unreadable ones are skipped, not deleted."""
    with transaction(write=False) as connection:
        rows = connection.execute(
            "SELECT id, run, city, stage, record FROM runs WHERE profile = ? "
            "AND run NOT IN (SELECT run FROM wins WHERE profile = runs.profile) ORDER BY id DESC",
            [profile],
        ).fetchall()
    runs = []
    for row, ticket_id, city, stage, text in rows:
        try:
            timeline = record.decode(str(text))
        except ValueError:
            continue
        runs.append(SavedRun(row, str(ticket_id), city and (city, stage), timeline))
    return runs


class RunSaver:
    """Keeps one widget's run in the store, until the run is left or its win is stored."""

    def __init__(self, report: store.Report) -> None:
        self._report = report
        self._row: tuple[int, str] | None = None
        self._latest: tuple[Ticket, Timeline] | None = None

    def take_over(self, saved: SavedRun, run: Run) -> None:
        """Note that `run` goes on from `saved`, whose row the next write will replace."""
        self._row, self._latest = (saved.row, saved.ticket_id), (ticket_of(run), saved.timeline)

    def save(self, run: Run | None) -> None:
        latest = (
            (ticket_of(run), timeline_of(run.game))
            if run and ticket_of(run).rewards is None
            else None
        )
        if latest != self._latest:
            store.enqueue(self, partial(self._write, latest), self._report)
            self._latest = latest

    def _write(self, run: tuple[Ticket, Timeline] | None) -> None:
        """Delete the old row and add a new one.

        Rows are never updated, so that two widgets that play on from one row each get their own.
        """
        row = None
        with transaction(write=True) as connection:
            if self._row:
                connection.execute("DELETE FROM runs WHERE id = ? AND run = ?", self._row)
            if run:
                ticket, timeline = run
                city, stage = ticket.place or (None, None)
                values = ticket.profile, ticket.id, city, stage, record.encode(timeline)
                cursor = connection.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?)", values)
                row = cursor.lastrowid or 0, ticket.id
        self._row = row


def erase_saved_runs(profile: str) -> None:
    with transaction(write=True) as connection:
        connection.execute("DELETE FROM runs WHERE profile = ?", [profile])
