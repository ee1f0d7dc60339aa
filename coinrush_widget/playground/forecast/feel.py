"""Ask for a feel: a form that searches for rules, and proposes them on the sliders."""

from functools import partial
from typing import Annotated, Literal

from typing_extensions import TypedDict

from ... import extras
from ...core.jobs import JobRunner
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...rush.config import GameConfig
from ...rush.game import timeline_of
from ...rush.timeline import Timeline
from ...rush.widget.lab_process import LAB_PROCESS
from ...rush.widget.session import BoardSession
from ..editing import change_config, why_locked
from .forecast import ForecastSession
from .forecaster import BEGINNER
from .simulations import (
    BotChoice,
    FeelRequest,
    FeelResult,
    rules_of,
    search_for_feel,
    suits_subprocess,
    tuned_fields,
)

# The form's ranges. The longest game stays clear of the forecast's cap, which hides a median.
DEALS = 5, 90
CHAIN_EVERY = 2, 20

Who = Literal["beginner", "expert"]
Phase = Literal["idle", "searching", "met", "nearest", "adjusted", "applied", "failed"]


class Measured(TypedDict):
    deals: Annotated[float | None, "None if the median lies beyond the cap."]
    chainEvery: Annotated[float | None, "None if no chain came."]


class FeelState(TypedDict):
    noLab: extras.Advice | None
    isLocked: bool
    who: Annotated[Who, "Which of the forecast's two players the rules are to suit."]
    expert: Annotated[str | None, 'The second one: a built-in bot\'s name, "own", or None.']
    phase: Phase
    deals: int
    chainEvery: int
    dealsRange: tuple[int, int]
    chainEveryRange: tuple[int, int]
    measured: Annotated[Measured | None, "What the answer gave, on fresh seeds."]
    rules: Annotated[dict[str, float] | None, "The proposal."]
    canApply: bool
    problem: str | None


class FeelSession(Session[FeelState]):
    """The form. The panel and the forecast show `proposal` in place of the game's rules."""

    script = "feel"

    def __init__(self, board: BoardSession, forecast: ForecastSession) -> None:
        super().__init__()
        self.proposal: GameConfig | None = None
        self._board, self._forecast = board, forecast
        self._no_lab = extras.why_no_lab()
        self._phase: Phase = "idle"
        self._deals, self._chain_every = 30, 5
        self._who: Who = "beginner"
        self._measured: Measured | None = None
        self._problem: str | None = None
        self._after_applying: Timeline | None = None
        self._jobs = JobRunner(self.changed)
        self._inputs = self._current_inputs()
        self.take_look_from(board)
        self.follow(board, self._drop_if_outdated)
        self.follow(forecast, self._drop_if_outdated)
        self.until_closed(self._jobs.close)

    @intent
    def on_search(self, deals: int, chain_every: int) -> None:
        is_in_range = (
            DEALS[0] <= deals <= DEALS[1] and CHAIN_EVERY[0] <= chain_every <= CHAIN_EVERY[1]
        )
        if self._no_lab or not is_in_range or why_locked(self._board):
            raise Refusal("illegal")
        self._deals, self._chain_every = deals, chain_every
        self._enter("searching", self.proposal)
        start = self._starting_rules()
        request = FeelRequest(start, self._bot, self._forecast.budget(start), deals, chain_every)
        self._jobs.start(
            partial(search_for_feel, request),
            process=LAB_PROCESS if suits_subprocess(request.bot) else None,
            on_progress=self._take_best_so_far,
            on_result=self._take_result,
            on_error=self._fail,
        )

    @intent
    def on_choose_player(self, who: Who) -> None:
        self._who = who
        self._drop_if_outdated()
        self.changed()

    @intent
    def on_apply(self) -> None:
        if self.proposal is None or not self._can_apply:
            raise Refusal("illegal")
        colors = self._board.game.config.tier_colors
        change_config(self._board, self.proposal.replace(tier_colors=colors))
        self._after_applying = timeline_of(self._board.game)
        self._enter("applied", None)

    @intent
    def on_dismiss(self) -> None:
        self._enter("idle", None)

    @property
    def is_searching(self) -> bool:
        return self._phase == "searching"

    def adjust(self, config: GameConfig) -> None:
        """End any search and propose `config`, because the player has changed a rule."""
        self._enter("adjusted", rules_of(config))

    def describe(self) -> FeelState:
        bot = self._forecast.bot
        return FeelState(
            noLab=self._no_lab,
            isLocked=why_locked(self._board) is not None,
            who=self._who if bot != BEGINNER else "beginner",
            expert=None if bot == BEGINNER else bot if isinstance(bot, str) else "own",
            phase=self._phase,
            deals=self._deals,
            chainEvery=self._chain_every,
            dealsRange=DEALS,
            chainEveryRange=CHAIN_EVERY,
            measured=self._measured,
            rules=self.proposal.rules if self.proposal else None,
            canApply=self._can_apply,
            problem=self._problem,
        )

    @property
    def _bot(self) -> BotChoice:
        return self._forecast.bot if self._who == "expert" else BEGINNER

    @property
    def _can_apply(self) -> bool:
        is_new = self.proposal not in (None, rules_of(self._board.game.config))
        return is_new and not self.is_searching

    def _starting_rules(self) -> GameConfig:
        """The game's rules, but with what a search holds fixed as the panel shows it."""
        own = rules_of(self._board.game.config)
        shown = self.proposal or own
        tuned = tuned_fields(own) & tuned_fields(shown)
        return shown.replace(**{name: getattr(own, name) for name in tuned})

    def _take_best_so_far(self, config: GameConfig) -> None:
        self.proposal = config

    def _take_result(self, result: FeelResult) -> None:
        self._enter("met" if result.is_met else "nearest", result.config)
        every = 1 / result.chains_per_deal if result.chains_per_deal else None
        self._measured = Measured(deals=result.deals, chainEvery=every)

    def _fail(self, problem: str) -> None:
        self._enter("failed", None)
        self._problem = problem

    def _enter(self, phase: Phase, proposal: GameConfig | None) -> None:
        self._jobs.cancel()
        self._measured = self._problem = None
        self._phase, self.proposal = phase, proposal
        self._inputs = self._current_inputs()
        self.changed()

    def _current_inputs(self) -> object:
        """What a search depends on: the game, its rules, whether those are locked, and the bot."""
        game, is_locked = self._board.game, why_locked(self._board) is not None
        budget = self._forecast.budget(self.proposal or game.config)
        return game, game.config.rules, is_locked, self._bot, budget

    def _drop_if_outdated(self) -> None:
        """Drop a search or proposal whose inputs have changed, and an offer of Undo that is old."""
        has_played_on = timeline_of(self._board.game) is not self._after_applying
        if self._inputs != self._current_inputs() or (self._phase == "applied" and has_played_on):
            self._enter("idle", None)
