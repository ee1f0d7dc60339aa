"""Teaching a master in the background, and what the forecast shows of that teaching."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from typing_extensions import TypedDict

from ... import extras
from ...core.jobs import JobRunner
from ...rush.bots.master import USUAL_GAMES, Master, Training
from ...rush.config import GameConfig
from ...rush.widget.lab_process import LAB_PROCESS
from .masters import Masters, path_for
from .simulations import rules_of, teach_in_lab

TeachingPhase = Literal["no_lab", "preparing", "learning", "learned", "unsaved", "failed"]


class Teaching(TypedDict):
    phase: TeachingPhase
    isForOtherRules: Annotated[bool, "Its master doesn't serve the rules that are shown."]
    games: int
    allGames: int
    curve: Annotated[list[tuple[int, int]], "The games so far, and the median score then."]
    tidy: int
    planner: int
    problem: str | None


class Teacher:
    """Teaches one master at a time, whatever happens to the board's rules meanwhile."""

    def __init__(self, masters: Masters, on_change: Callable[[], object]) -> None:
        self.config: GameConfig | None = None
        """The rules of the teaching that is on show."""
        self._masters = masters
        self._jobs = JobRunner(on_change)
        self._phase: TeachingPhase = "preparing"
        self._games, self._training = 0, Training(0, (), 0, 0)
        self._problem: str | None = None

    @property
    def is_teaching(self) -> bool:
        return self._jobs.is_running

    def start(self, config: GameConfig) -> None:
        # The master will serve every deal limit, so it must not learn only short games.
        self.config = rules_of(config).replace(deal_limit=None)
        self._games, self._training, self._problem = 0, Training(0, (), 0, 0), None
        if extras.why_no_lab():
            self._phase = "no_lab"
            return
        self._phase = "preparing"
        self._jobs.start(
            partial(teach_in_lab, self.config, USUAL_GAMES),
            process=LAB_PROCESS,
            on_progress=self._take_progress,
            on_result=self._take_master,
            on_error=self._fail,
        )

    def dismiss(self) -> None:
        """Stop teaching, or put away a finished teaching, whose master stays."""
        self._jobs.cancel()
        self.config = None

    def close(self) -> None:
        self._jobs.close()

    def describe(self, shown: GameConfig) -> Teaching | None:
        if self.config is None:
            return None
        return Teaching(
            phase=self._phase,
            isForOtherRules=path_for(self.config) != path_for(shown),
            games=self._games,
            allGames=USUAL_GAMES,
            curve=list(self._training.curve),
            tidy=self._training.tidy,
            planner=self._training.planner,
            problem=self._problem,
        )

    def _take_progress(self, progress: tuple[int, Training]) -> None:
        self._games, self._training = progress
        self._phase = "learning" if self._training.curve else "preparing"

    def _take_master(self, master: Master) -> None:
        self._phase, self._games, self._training = "learned", USUAL_GAMES, master.training
        try:
            self._masters.keep(master)
        except OSError as error:
            self._phase, self._problem = "unsaved", str(error)

    def _fail(self, problem: str) -> None:
        self._phase, self._problem = "failed", problem
