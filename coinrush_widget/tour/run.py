"""One attempt at a stage or a Mashup."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from ..core.errors import IllegalMoveError
from ..rush.actions import Shuffle, apply
from ..rush.events import Event, Undone
from ..rush.game import Game
from ..rush.terms import Terms
from .city import Item
from .stages import Goal, Stage, Tally

if TYPE_CHECKING:
    from .rewards import Rewards

STARS_WITH_HELP = 2
RUN_TERMS = Terms("during a City Tour run; game.copy() is free", sets_best_score=False)


class Run:
    """Play `game` until the run is `won` or `lost`. A `Tour` starts it, and finishes it."""

    def __init__(
        self,
        plan: Stage,
        emblems: tuple[Item, ...],
        place: tuple[str, int] | None,
        profile: str,
        spend_shuffle: Callable[[], None],
    ) -> None:
        self._id = secrets.token_hex(12)
        self._plan = plan
        self._emblems = emblems
        self._place = place
        self._profile = profile
        self._spend_shuffle = spend_shuffle
        self._rewards: Rewards | None = None
        self._was_decided_with_help = False
        self._game = Game(plan.config, seed=plan.seed, terms=RUN_TERMS)
        self._tallies = [Tally().after(self._game.opening_events, plan)]
        self._game.subscribe(self._count)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def city(self) -> str | None:
        """`None` in a Mashup, as is `stage`."""
        return self._place and self._place[0]

    @property
    def stage(self) -> int | None:
        return self._place and self._place[1]

    @property
    def emblems(self) -> tuple[str, ...]:
        """The id of the emblem on each tier's coin, from tier 1."""
        return tuple(emblem.id for emblem in self._emblems)

    @property
    def goal(self) -> Goal:
        return self._plan.goal

    @property
    def progress(self) -> int:
        """Toward `goal.count`."""
        return self._tally.progress

    @property
    def deals_left(self) -> int:
        """At 0 there may still be moves to make, but one more deal loses."""
        return self._plan.deals - self._tally.deals

    @property
    def won(self) -> bool:
        return self._tally.outcome == "won"

    @property
    def lost(self) -> bool:
        return self._tally.outcome == "lost"

    @property
    def stars(self) -> int:
        """1 to 3 once the run is won, else 0."""
        return self._stars_in_reach if self.won else 0

    def shuffle(self) -> tuple[Event, ...]:
        """Spend one of the profile's shuffles. Undo takes back its effect, but not its cost."""
        with self._game._lock:
            if self._tally.outcome or self._is_finished:
                raise IllegalMoveError("cannot shuffle: the run has ended")
            apply(
                Shuffle(), self._game.timeline.position.copy()
            )  # One that is refused costs nothing.
            self._spend_shuffle()
            self._game.note_assist("shuffle")
            return self._game.play(Shuffle())

    def __repr__(self) -> str:
        name = "Mashup" if self._place is None else f"{self.city}, stage {self.stage}"
        standing = self._tally.outcome or f"{self.deals_left} deals left"
        return f"<Run: {name}, {self.progress} of {self.goal.count}, {standing}>"

    def __reduce__(self) -> NoReturn:
        # A copied game has no listeners, so a copied run would never be won or lost.
        raise TypeError("a run can't be copied or pickled, but its game can: run.game.copy()")

    @property
    def _is_finished(self) -> bool:
        return self._rewards is not None

    @property
    def _tally(self) -> Tally:
        return self._tallies[-1]

    @property
    def _had_help(self) -> bool:
        if self._tally.outcome:
            return self._was_decided_with_help
        return bool(self._game.assists & {"undo", "hint"})

    @property
    def _stars_in_reach(self) -> int:
        stars = self._plan.stars_for(self._tally.moves)
        return min(stars, STARS_WITH_HELP) if self._had_help else stars

    def _count(self, events: tuple[Event, ...]) -> None:
        if events == (Undone(),):
            self._tallies.pop()
        else:
            self._was_decided_with_help = self._had_help
            self._tallies.append(self._tally.after(events, self._plan))
