"""The Coin Rush board as City Tour shows it: with a goal, emblems and shuffles."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, cast

from typing_extensions import NotRequired, TypedDict

from ...core import store
from ...core.errors import IllegalMoveError
from ...kit.intents import Refusal, Sender, intent
from ...rush.game import timeline_of
from ...rush.widget.session import ALWAYS_ALLOWED, BoardSession
from ...rush.widget.state import BoardState
from ..city import Art
from ..documents import TourError
from ..run import Run, RunSaver, read_saved_runs, resume_run, status_of, ticket_of
from ..tour import Tour
from .state import GoalState, Outcome, describe_goal

NOT_IN_A_RUN = (
    "autoplay",
    "choose_game",
    "open_code",
    "sign",
    "sign_played",
    "rate_played",
    "show_played",
    "delete_game",
    "open_puzzle",
    "open_course_puzzle",
)


class RunProgress(TypedDict):
    goal: GoalState
    progress: int
    dealsLeft: int
    stars: Annotated[int, "The most stars that the run can still earn."]
    starMoves: Annotated[int | None, "The most moves that still earn those stars."]
    shuffles: int
    outcome: Outcome | None


class RunBoardState(BoardState):
    run: NotRequired[RunProgress]


class RunBoardAssets(TypedDict):
    emblems: Annotated[NotRequired[list[Art]], "The art on the coins of each tier."]


class RunBoardSession(BoardSession):
    """The session of City Tour's one board, which shows one run after another."""

    assets: RunBoardAssets

    def __init__(self, run: Run, restart: Callable[[], None]) -> None:
        super().__init__(run.game)
        self.shuffles = 0
        self.saver = RunSaver(partial(self._problems.report, "autosave"))
        self._run = run
        self._restart = restart

    def resume_run(self, tour: Tour) -> Run | None:
        """The profile's latest saved run, unless its stage has been locked, changed or removed."""
        store.flush()  # The widget that this one replaces may have an action to store.
        for saved in read_saved_runs(tour.profile):
            seed, place = saved.timeline.opening.seed, saved.place
            try:
                fresh = tour.start_stage(*place) if place else tour.start_mashup(seed)
            except TourError:
                continue
            if timeline_of(fresh.game).opening == saved.timeline.opening:
                run = resume_run(fresh, saved.ticket_id, saved.timeline)
                self.saver.take_over(saved, run)
                return run
        return None

    def show_run(self, run: Run) -> None:
        self._run = run
        self.assets = {"emblems": [emblem.art for emblem in ticket_of(run).emblems]}
        self.tutorial_offer.look_up()  # Another board may have offered the tutorial since.
        self.show_game(run.game)

    def new_game(self, seed: int | None = None) -> None:
        self._restart()

    def offer_after_tutorial(self) -> None:
        return None

    def vet(self, kind: str, sender: Sender) -> None:
        # Quick play may have more intents on their way when the run ends.
        has_ended = status_of(self._run).tally.outcome and self.mode.shows_game
        if kind in NOT_IN_A_RUN or (has_ended and kind not in ALWAYS_ALLOWED):
            raise Refusal("illegal")
        super().vet(kind, sender)

    def is_last_deal(self) -> bool:
        return super().is_last_deal() or (self._run.deals_left == 0 and self.mode.shows_game)

    @intent
    def on_shuffle(self) -> None:
        try:
            self._run.shuffle()
        except IllegalMoveError:
            raise Refusal("sorted") from None
        except TourError:
            raise Refusal("noShuffle") from None

    def describe(self) -> RunBoardState:
        state = cast(RunBoardState, super().describe())
        if self.mode.shows_game:
            run, stage, status = self._run, ticket_of(self._run).stage, status_of(self._run)
            state["run"] = RunProgress(
                goal=describe_goal(run.goal),
                progress=run.progress,
                dealsLeft=run.deals_left,
                stars=status.stars,
                starMoves={2: stage.two_stars, 3: stage.three_stars}.get(status.stars),
                shuffles=self.shuffles,
                outcome=status.tally.outcome,
            )
        return state
