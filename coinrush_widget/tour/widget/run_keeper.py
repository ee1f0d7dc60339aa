"""Keeps the run on a tour's board in the store, so that the next widget can go on with it."""

from ...core import backlog
from ...kit.problems import Problems
from ...rush.timeline import Timeline
from ..documents import TourError
from ..run import Run, Ticket
from ..saved_runs import read_saved_runs, replace_saved_run
from ..tour import Tour


class RunKeeper:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._row: tuple[int, str] | None = None
        self._wanted: tuple[Ticket, Timeline] | None = None
        self._stored: tuple[Ticket, Timeline] | None = None

    def resume(self, tour: Tour) -> Run | None:
        """The profile's latest run, unless its stage has since been locked, changed or removed."""
        backlog.flush()  # The widget that this one replaces may have an action to store.
        for saved in read_saved_runs(tour.profile):
            seed, place = saved.timeline.opening.seed, saved.place
            try:
                fresh = tour.start_stage(*place) if place else tour.start_mashup(seed)
            except TourError:
                continue
            if fresh.game.timeline.opening == saved.timeline.opening:
                run = fresh.resumed(saved.ticket_id, saved.timeline)
                self._row = saved.row, saved.ticket_id
                self._wanted = self._stored = run.ticket, saved.timeline
                return run
        return None

    def keep(self, run: Run | None) -> None:
        """A run is kept until it is left, or its win is stored."""
        wanted = (run.ticket, run.game.timeline) if run and run.ticket.rewards is None else None
        if wanted != self._wanted:
            self._wanted = wanted
            backlog.postpone(self._store)

    def _store(self) -> None:
        wanted = self._wanted
        if wanted is not self._stored:
            with self._problems.watching("autosave"):
                self._row, self._stored = replace_saved_run(self._row, wanted), wanted
