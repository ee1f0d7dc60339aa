"""What the forecast shows, as the board's rules and the player's game change."""

from functools import partial
from typing import Annotated, Any

from typing_extensions import TypedDict

from ...core import extras
from ...core.acting import then_notify
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...lab_process.simulator import SIMULATOR
from ...rush.bots.play import move_budget, parse_moves_per_deal
from ...rush.bots.simple import Bot
from ...rush.bots.table import (
    BOTS,
    AnyBot,
    CompiledBot,
    PythonBot,
    compiled_if_built_in,
    parse_bot,
)
from ...rush.config import NUMBERS, GameConfig
from ...rush.widget.session import BoardSession
from ..locks import why_locked
from .forecaster import DEFAULT, Forecaster, baseline_for
from .question import GAMES, Outlook, last_deal, rules_of
from .trail import Trail


class PlayerCurve(TypedDict):
    points: Annotated[list[tuple[int, int]], "The deal and the score."]
    deal: int
    score: int


class ForecastState(TypedDict):
    needsLab: Annotated[extras.Advice | None, "The chosen bot can't play without the lab."]
    bot: Annotated[str, 'A built-in bot\'s name, or "own".']
    ownBot: str | None
    movesPerDeal: int
    moveLimit: Annotated[int | None, "The player's, or the one that is being previewed."]
    canMatchBudget: Annotated[bool, "The bot's budget can be made the player's move limit."]
    games: int
    maxDeals: int
    rules: Annotated[dict[str, float] | None, "The config that `outlook` belongs to."]
    isDefault: bool
    isPreview: bool
    isWorking: bool
    isBehind: Annotated[bool, "The outlook is of an earlier config than the one being worked on."]
    outlook: Outlook | None
    baseline: Outlook | None
    problem: str | None
    player: PlayerCurve | None


def check_bot(bot: object) -> str | Bot:
    """The trait's value: the name of a built-in bot, however it was given, or a function."""
    try:
        parsed = compiled_if_built_in(parse_bot(bot))
    except TypeError as error:
        raise ValueError(str(error)) from None
    if isinstance(parsed, CompiledBot) or parsed.name in BOTS:
        return parsed.name
    return parsed.function if isinstance(parsed, PythonBot) else parsed


def check_budget(moves: object) -> int | None:
    return None if moves is None else parse_moves_per_deal(moves)


class ForecastSession(Session[ForecastState]):
    script = "forecast"

    def __init__(self, board: BoardSession) -> None:
        super().__init__()
        self._board = board
        self._bot: str | Bot = "tidy"
        self._own_bot: Bot | None = None
        self._moves_per_deal: int | None = None  # Until one is chosen, it follows the config.
        self._why_no_lab = extras.why_no_lab()
        self._is_watched = False  # Until a view is on screen, nothing is worked out.
        self._previewed: GameConfig | None = None
        self._trail = Trail()
        self._forecaster = Forecaster(parse_bot(self._bot), self._moves_per_deal, self.changed)
        self.take_look_from(board)
        self.follow(board, self._update)
        self.until_closed(self._stop)

    def preview(self, config: GameConfig | None) -> None:
        """Show `config`, which a slider is being held at, or the game's own again."""
        self._previewed = config
        self._update()

    @property
    def player(self) -> tuple[AnyBot, int]:
        """The bot, and its moves for each deal under the game's own rules."""
        return parse_bot(self._bot), move_budget(self._board.game.config, self._moves_per_deal)

    @intent
    def on_watch(self) -> None:
        SIMULATOR.join(self)
        self._is_watched = True
        self._update()

    @intent
    def on_choose_bot(self, bot: str) -> None:
        chosen = self._own_bot if bot == "own" else bot if bot in BOTS else None
        if chosen is None:
            raise Refusal("illegal")
        self.write_traits({"bot": chosen})

    @intent
    def on_choose_budget(self, moves: int) -> None:
        try:
            self.write_traits({"moves_per_deal": parse_moves_per_deal(moves)})
        except ValueError:
            raise Refusal("illegal") from None

    @intent
    def on_match_budget(self) -> None:
        moves = self._budget_on_offer()
        if moves is None:
            raise Refusal("illegal")
        self._board.game.configure(move_limit=moves)

    def _budget_on_offer(self) -> int | None:
        config, allowed = self._wanted_config(), NUMBERS["move_limit"]
        moves = move_budget(config, self._moves_per_deal)
        is_open = config.move_limit is None and why_locked(self._board) is None
        return moves if is_open and allowed.low <= moves <= allowed.high else None

    def read_traits(self) -> dict[str, Any]:
        moves = move_budget(self._board.game.config, self._moves_per_deal)
        return super().read_traits() | {"bot": self._bot, "moves_per_deal": moves}

    def write_traits(self, changes: dict[str, Any]) -> None:
        wanted = changes.get("bot", self._bot), changes.get("moves_per_deal", self._moves_per_deal)
        if wanted != (self._bot, self._moves_per_deal):
            self._bot, self._moves_per_deal = wanted
            self._own_bot = self._bot if callable(self._bot) else self._own_bot
            self._forecaster.stop()
            self._forecaster = Forecaster(parse_bot(self._bot), self._moves_per_deal, self.changed)
            self._update()
        super().write_traits(changes)

    def describe(self) -> ForecastState:
        forecaster, config = self._forecaster, self._forecaster.config
        rules = config.rules if config else None
        return ForecastState(
            needsLab=self._needs_lab(),
            bot=self._bot if isinstance(self._bot, str) else "own",
            ownBot=None if self._own_bot is None else parse_bot(self._own_bot).name[:60],
            movesPerDeal=move_budget(self._wanted_config(), self._moves_per_deal),
            moveLimit=self._wanted_config().move_limit,
            canMatchBudget=self._budget_on_offer() is not None,
            games=GAMES,
            maxDeals=last_deal(config or DEFAULT),
            rules=rules,
            isDefault=config == baseline_for(config or DEFAULT),
            isPreview=self._previewed is not None and rules != self._board.game.config.rules,
            isWorking=forecaster.is_working,
            isBehind=forecaster.is_behind,
            outlook=forecaster.outlook,
            baseline=forecaster.baseline,
            problem=forecaster.problem,
            player=self._describe_player() if self._is_watched else None,
        )

    def _describe_player(self) -> PlayerCurve:
        timeline = self._board.game.timeline
        now = timeline.position
        return PlayerCurve(points=self._trail.points(timeline), deal=now.deals, score=now.score)

    def _wanted_config(self) -> GameConfig:
        return self._previewed or self._board.game.config

    def _needs_lab(self) -> extras.Advice | None:
        return self._why_no_lab if self._bot == "planner" else None

    def _update(self) -> None:
        if self._is_watched and not self._needs_lab():
            config = rules_of(self._wanted_config())
            self._forecaster.want(config, is_dragging=self._previewed is not None)
        self.changed()

    def _stop(self) -> None:
        self._is_watched = False
        self._forecaster.stop()
        # Ending the process means waiting for it, which is not done under the lock.
        then_notify(partial(SIMULATOR.leave, self))
