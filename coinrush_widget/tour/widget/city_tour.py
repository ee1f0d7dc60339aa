"""City Tour's widget: its screens, and the board on which runs are played."""

import os
import threading
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ...core.database import StoreError
from ...kit.widget import BridgedWidget, Intent, Refusal
from .. import Run, Tour, TourError
from ..tour import DEFAULT_PROFILE
from .run_board import RunBoard
from .state import describe_cities, describe_progress, describe_rewards

# A win in one widget refreshes the others; with a lock each, two threads could deadlock.
_LOCK = threading.RLock()


class CityTour(BridgedWidget):
    """The Coin Rush campaign of the player named `profile`. It takes the arguments of `Tour`."""

    _bundle_name = "tour"

    _unsubscribe: Callable[[], None] | None = None

    def __init__(
        self,
        profile: str = DEFAULT_PROFILE,
        *,
        cities: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        self._tour = Tour(profile, cities=cities)
        self._run: Run | None = None
        self._read_profile()
        super().__init__(_LOCK, **options)
        self._assets = describe_cities(self._tour._cities)
        # marimo lets only a running cell make a widget, so the board waits, unseen, for a run.
        self._board = self._make_board()
        self._unsubscribe = self._tour._listeners.add(lambda _: self._on_profile_change())
        self._publish()

    @property
    def tour(self) -> Tour:
        """The model. The screens follow what this, or another `Tour`, does to the profile."""
        return self._tour

    @property
    def run(self) -> Run | None:
        """The run on the board, if any. The widget finishes it as soon as it is won."""
        return self._run

    def close(self) -> None:
        if self._unsubscribe:  # Without it, the arguments were refused.
            self._unsubscribe()
            self._board.close()
        super().close()

    def _make_board(self) -> RunBoard:
        stand_in = self._tour.start_stage(self._tour.cities[0], 0)
        stand_in.game._lock = self._lock
        board = RunBoard(stand_in, self._profile["shuffles"], self._restart)
        for name in ("language", "theme"):
            traitlets.dlink((self, name), (board, name))
        return board

    def _read_profile(self) -> None:
        self._profile = describe_progress(self._tour._progress())
        self._profile["standings"] = self._tour.standings()

    def _refresh(self) -> None:
        with self._lock:
            self._read_profile()
            self._board.show_shuffles(self._profile["shuffles"])
            self._publish()

    def _on_profile_change(self) -> None:
        # marimo closes a widget's comm, but not the widget, when its cell runs again.
        if getattr(self.comm, "_closed", False):
            self.close()
            return
        try:
            self._refresh()
        except StoreError as error:  # The change is stored, so it must not fail for its caller.
            self._show_error(error)

    def _describe(self) -> dict[str, Any]:
        run = self._run
        return self._profile | {
            "board": f"anywidget:{self._board.model_id}",
            "run": run
            and {
                "id": run._id,
                "city": run.city,
                "stage": run.stage,
                "emblems": run.emblems,
                "seed": str(run.game.seed),
                "outcome": run._tally.outcome,
                "goal": vars(run.goal),
                "progress": run.progress,
                "moves": run._tally.moves,
                "threeStars": run._plan.three_stars,
                "hadHelp": run._had_help,
                "hasBegun": run.game.can_undo,
                "isTrayFull": run.game.over,
                "rewards": describe_rewards(run._rewards) if run._rewards else None,
            },
        }

    def _play(self, run: Run) -> None:
        run.game._lock = self._lock
        self._run = run
        self._board.show_run(run)
        run.game.subscribe(lambda _: self._on_action(run))
        self._refresh()

    def _restart(self) -> None:
        tour, run = self._tour, self._run
        if run is None:
            raise Refusal("stale")
        if run._place is None:
            self._play(tour.start_mashup(run.game.seed))
        else:
            self._play(tour.start_stage(*run._place))

    def _on_action(self, run: Run) -> None:
        if run is not self._run:
            return
        if run.won and not run._is_finished:
            self._finish()
        # The screens only show whether the run has begun, and how it ended.
        elif (run._tally.outcome, run.game.can_undo) != tuple(
            self._state["run"][key] for key in ("outcome", "hasBegun")
        ):
            self._publish()

    def _finish(self) -> None:
        if self._run is None:
            raise Refusal("stale")
        try:
            self._tour.finish(self._run)
        except (StoreError, TourError) as error:
            self._show_error(error)  # The run stays on the board, and the view offers to try again.

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        tour = self._tour
        acts: dict[str, Callable[[Mapping[str, Any]], object]] = {
            "refresh": lambda _: self._refresh(),
            "start_stage": lambda it: self._play(tour.start_stage(it["city"], it["stage"])),
            "start_mashup": lambda _: self._play(tour.start_mashup()),
            "join_team": lambda it: tour.join_team(it["city"]),
            "restart": lambda _: self._restart(),
            "undo": lambda _: self._undo_loss(),
            "finish": lambda _: self._finish(),
            "leave": lambda _: self._leave(),
        }

        def handle(intent: Intent) -> None:
            try:
                acts[intent.kind](dict.fromkeys(["city", "stage"]) | dict(intent.details))
            except TourError:
                self._read_profile()  # Another kernel may have changed it.
                raise Refusal("locked") from None

        return dict.fromkeys(acts, handle)

    def _undo_loss(self) -> None:
        if not (self._run and self._run.lost):
            raise Refusal("stale")
        self._run.game.undo()

    def _leave(self) -> None:
        self._run = None
        self._refresh()
