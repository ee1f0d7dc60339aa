"""A search for rules, and its answer until the player applies or dismisses it."""

from functools import partial
from typing import Annotated, Literal

from typing_extensions import TypedDict

from ...core import extras
from ...core.acting import atomic, then_notify
from ...core.errors import describe_error
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...lab_process.simulator import SIMULATOR
from ...rush.config import GameConfig
from ...rush.widget.session import BoardSession
from ..forecast.answering import ask
from ..forecast.question import Cancel, Found, Lead, Wish, rules_of
from ..forecast.session import ForecastSession
from ..locks import change_config, why_locked

# The longest stays clear of the forecast's cap, beyond which a median is unknown.
DEALS = 5, 90
CHAIN_EVERY = 2, 20

Phase = Literal["idle", "searching", "met", "nearest", "adjusted", "applied", "failed"]


class Measured(TypedDict):
    deals: Annotated[float | None, "None if the median lies beyond the cap."]
    chainEvery: Annotated[float | None, "None if no chain came."]


class FeelState(TypedDict):
    noLab: extras.Advice | None
    isLocked: bool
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
    """`proposal` is what the sliders and the forecast show in place of the game's own rules."""

    script = "feel"

    def __init__(self, board: BoardSession, forecast: ForecastSession) -> None:
        super().__init__()
        self.proposal: GameConfig | None = None
        self._board, self._forecast = board, forecast
        self._no_lab = extras.why_no_lab()
        self._phase: Phase = "idle"
        self._deals, self._chain_every = 30, 5
        self._measured: Measured | None = None
        self._problem: str | None = None
        self._wish: Wish | None = None
        self._cancel: Cancel | None = None
        self._premises = self._present_premises()
        self.take_look_from(board)
        self.follow(board, self._check_premises)
        self.follow(forecast, self._check_premises)
        self.until_closed(self._close)

    @intent
    def on_search(self, deals: int, chain_every: int) -> None:
        is_in_range = (
            DEALS[0] <= deals <= DEALS[1] and CHAIN_EVERY[0] <= chain_every <= CHAIN_EVERY[1]
        )
        if self._no_lab or not is_in_range or why_locked(self._board):
            raise Refusal("illegal")
        self._deals, self._chain_every = deals, chain_every
        self._enter("searching", self.proposal)
        wish = self._wish = Wish(
            rules_of(self._board.game.config), *self._forecast.player, deals, chain_every
        )
        SIMULATOR.join(self)
        try:
            self._cancel = ask(wish, partial(self._receive, wish))
        except (OSError, RuntimeError) as error:  # No process or thread could be started.
            self._receive(wish, describe_error(error))

    @intent
    def on_apply(self) -> None:
        if self.proposal is None or not self._can_apply:
            raise Refusal("illegal")
        colors = self._board.game.config.tier_colors
        change_config(self._board, self.proposal.replace(tier_colors=colors))
        self._premises = self._present_premises()
        self._enter("applied", None)

    @intent
    def on_dismiss(self) -> None:
        self._enter("idle", None)

    @property
    def is_searching(self) -> bool:
        return self._phase == "searching"

    def adjust(self, config: GameConfig) -> None:
        """The player has moved a slider of the proposal."""
        self._enter("adjusted", rules_of(config))

    def describe(self) -> FeelState:
        return FeelState(
            noLab=self._no_lab,
            isLocked=why_locked(self._board) is not None,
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
    def _can_apply(self) -> bool:
        is_new = self.proposal not in (None, rules_of(self._board.game.config))
        return is_new and not self.is_searching

    @atomic
    def _receive(self, wish: Wish, answer: Lead | Found | str) -> None:
        if wish is not self._wish:
            return
        match answer:
            case Lead(config):
                self.proposal = config
                self.changed()
            case Found(config, is_met, deals, chains_per_deal):
                self._enter("met" if is_met else "nearest", config)
                every = 1 / chains_per_deal if chains_per_deal else None
                self._measured = Measured(deals=deals, chainEvery=every)
            case str():
                self._enter("failed", None)
                self._problem = answer

    def _enter(self, phase: Phase, proposal: GameConfig | None) -> None:
        if self._cancel:
            self._cancel()
        self._wish = self._cancel = self._measured = self._problem = None
        self._phase, self.proposal = phase, proposal
        self.changed()

    def _present_premises(self) -> object:
        return self._board.game.config.rules, self._forecast.player, bool(why_locked(self._board))

    def _check_premises(self) -> None:
        """An answer holds for the rules and the bot that it was sought with."""
        if self._premises != (now := self._present_premises()):
            self._premises = now
            self._enter("idle", None)

    def _close(self) -> None:
        self._enter("idle", None)
        # Ending the process means waiting for it, which is not done under the lock.
        then_notify(partial(SIMULATOR.leave, self))
