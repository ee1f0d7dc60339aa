"""What happens on City Tour's screens: starting runs, and storing them when they are won."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ...core import store
from ...core.acting import atomic
from ...core.listeners import Follower
from ...core.store import StoreBusyError, StoreError
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ..documents import TourError
from ..run import Run, ticket_of
from ..tour import Tour, follow_tour, progress_of
from .run_board import RunBoardSession
from .state import (
    ProfileState,
    TourAssets,
    TourState,
    describe_cities,
    describe_profile,
    describe_run,
)


class TourSession(Session[TourState]):
    script = "tour"
    assets: TourAssets

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self.tour = tour
        self.run: Run | None = None
        # marimo lets only a running cell make a widget, so the board waits, unseen, for a run.
        self.board = RunBoardSession(tour.start_stage(tour.cities[0], 0), self.on_restart)
        self.board_id = ""
        self.assets = describe_cities(progress_of(tour).cities)
        self._read_profile()
        self._unsubscribe: Callable[[], None] = lambda: None
        self._resumed = self.board.resume_run(tour)

    @atomic
    def open(self) -> None:
        super().open()
        self.board.take_look_from(self)
        self.board.changed()
        self.until_closed(follow_tour(self.tour, Follower(lambda _: self.on_refresh())))
        self.until_closed(lambda: self._unsubscribe())
        if self._resumed:
            self._play(self._resumed)
            self._on_action(self._resumed)  # It may be a win that could not be stored.

    def catch_up(self) -> None:
        if self.run:
            self._on_action(self.run)

    def save(self) -> None:
        self.board.saver.save(self.run)

    @intent
    def on_refresh(self) -> None:
        """Read the profile again, since another kernel may have changed it."""
        self._use_store(self._read_profile)

    @intent
    def on_start_stage(self, city: str, stage: int) -> None:
        with self._unless_locked():
            self._play(self.tour.start_stage(city, stage))

    @intent
    def on_start_mashup(self) -> None:
        with self._unless_locked():
            self._play(self.tour.start_mashup())

    @intent
    def on_join_team(self, city: str) -> None:
        with self._unless_locked():
            self.tour.join_team(city)

    @intent
    def on_restart(self) -> None:
        run = self._require_run()
        if place := ticket_of(run).place:
            self.on_start_stage(*place)
        else:
            with self._unless_locked():
                self._play(self.tour.start_mashup(run.game.seed))

    @intent
    def on_undo(self) -> None:
        """Take back the deal that lost the run."""
        run = self._require_run()
        if not run.lost:
            raise Refusal("stale")
        run.game.undo()

    @intent
    def on_finish(self) -> None:
        self._use_store(partial(self.tour.finish, self._require_run()))

    @intent
    def on_leave(self) -> None:
        self._unsubscribe()
        self.run = None
        self.on_refresh()

    def describe(self) -> TourState:
        run = describe_run(self.run) if self.run else None
        return {**self._profile, "board": self.board_id, "run": run}

    def _require_run(self) -> Run:
        if self.run is None:
            raise Refusal("stale")
        return self.run

    def _play(self, run: Run) -> None:
        self._unsubscribe()
        self.run = run
        self.board.show_run(run)
        self._unsubscribe = run.game.subscribe(Follower(lambda _: self._on_action(run)))
        self.on_refresh()

    def _on_action(self, run: Run) -> None:
        if run.won and ticket_of(run).rewards is None:
            self.on_finish()
        self.changed()

    def _read_profile(self) -> None:
        self._show_profile(describe_profile(progress_of(self.tour), self.tour.standings()))

    @atomic
    def _show_profile(self, profile: ProfileState) -> None:
        self._profile, self.board.shuffles = profile, profile["shuffles"]
        self.board.changed()
        self.changed()

    def _use_store(self, use: Callable[[], object]) -> None:
        """Call `use` as soon as the store is free, and show any failure.

        After a failure a won run stays on the board, so that storing it can be tried again.
        """

        def operation() -> None:
            try:
                use()
            except StoreBusyError:
                raise
            except (StoreError, TourError) as error:
                self.show_error(error)

        store.run_or_enqueue(use, operation)

    @contextmanager
    def _unless_locked(self) -> Iterator[None]:
        """Refuse the intent if it asks for something locked, and bring the screens up to date."""
        try:
            yield
        except TourError:
            self.on_refresh()
            raise Refusal("locked") from None
