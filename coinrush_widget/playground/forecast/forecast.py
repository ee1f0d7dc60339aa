"""The live forecast: how a bot does under the board's config, beside the player's own score."""

import math
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from typing_extensions import TypedDict

from ... import extras
from ...core.jobs import JobRunner
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget
from ...rush.actions import Action
from ...rush.bots.budget import USUAL_MAX_DEALS, move_budget, parse_moves_per_deal
from ...rush.bots.simple import Bot
from ...rush.bots.table import (
    BOTS,
    AnyBot,
    CompiledBot,
    MasterBot,
    PythonBot,
    compiled_if_built_in,
    is_master,
    parse_bot,
)
from ...rush.config import NUMBERS, GameConfig
from ...rush.opening import Opening
from ...rush.timeline import CHECKPOINT_EVERY, Timeline
from ...rush.widget.session import BoardSession
from ..editing import change_config, why_locked
from .forecaster import DEFAULT, Forecaster, baseline_for
from .masters import Masters
from .simulations import Outlook, last_deal, rules_of
from .teacher import Teacher, Teaching

MOST_LATE_POINTS = 50


class _DealMark(NamedTuple):
    """The game just after a deal. That deal is `action`, the last of `played` actions."""

    deal: int
    score: int
    played: int
    action: Action | None


class CurveTracker:
    """Keeps the player's score curve up to date, at a cost that doesn't grow with the game."""

    def __init__(self) -> None:
        self._opening: Opening | None = None
        self._marks: list[_DealMark] = []

    def points(self, timeline: Timeline) -> list[tuple[int, int]]:
        """`(deal, score)` as in `rush.history.curve`. Past the usual cap, only some deals."""
        if timeline.opening is not self._opening:
            start = timeline.position_after(0)
            self._opening, self._marks = (
                timeline.opening,
                [_DealMark(start.deals, start.score, 0, None)],
            )
        self._drop_undone(timeline)
        self._catch_up(timeline)
        points = [(mark.deal, mark.score) for mark in self._marks]
        now = timeline.position
        earlier = (
            points[:-1] if now.deals <= USUAL_MAX_DEALS else points + self._late_points(timeline)
        )
        return [*earlier, (now.deals, now.score)]

    def _late_points(self, timeline: Timeline) -> list[tuple[int, int]]:
        """Points past the usual cap, from the timeline's checkpoints, which need no replaying."""
        first = math.ceil(self._marks[-1].played / CHECKPOINT_EVERY) * CHECKPOINT_EVERY
        counts = range(first, timeline.length, CHECKPOINT_EVERY)
        sample = map(timeline.position_after, counts[:: 1 + len(counts) // MOST_LATE_POINTS])
        return [(it.deals, it.score) for it in sample if it.deals > USUAL_MAX_DEALS]

    def _drop_undone(self, timeline: Timeline) -> None:
        while (mark := self._marks[-1]).played:
            if mark.played <= timeline.length and timeline.action(mark.played - 1) is mark.action:
                return
            self._marks.pop()

    def _catch_up(self, timeline: Timeline) -> None:
        last_deal = min(timeline.position.deals, USUAL_MAX_DEALS)
        if self._marks[-1].deal == last_deal:
            return
        for length, action, _, position in timeline.replay(self._marks[-1].played):
            if position.deals > self._marks[-1].deal:
                self._marks.append(_DealMark(position.deals, position.score, length, action))
            if position.deals == last_deal:
                return


class PlayerCurve(TypedDict):
    points: Annotated[list[tuple[int, int]], "The deal and the score."]
    deal: int
    score: int


class ForecastState(TypedDict):
    needsLab: Annotated[extras.Advice | None, "The chosen bot can't play without the lab."]
    bots: Annotated[list[str], "The built-in bots' names, for the menu."]
    bot: Annotated[str, 'A built-in bot\'s name, or "own".']
    ownBot: str | None
    movesPerDeal: int
    moveLimit: Annotated[int | None, "The player's, or the one that is being previewed."]
    canMatchBudget: Annotated[bool, "The bot's budget can be made the player's move limit."]
    games: int
    maxDeals: int
    rules: Annotated[dict[str, float] | None, "The config that `outlook` belongs to."]
    isDefault: Annotated[bool, "The baseline would repeat the outlook."]
    isMaster: Annotated[bool, "A master plays, and the baseline is tidy under the same rules."]
    isPreview: bool
    isWorking: bool
    isBehind: Annotated[bool, "The outlook is of an earlier config than the one being worked on."]
    outlook: Outlook | None
    baseline: Outlook | None
    problem: str | None
    player: PlayerCurve | None
    noLab: extras.Advice | None
    lacksMaster: Annotated[bool, "There is no master for the rules that are shown."]
    unreadableMaster: Annotated[str | None, "Why the file of their master can't be opened."]
    teaching: Teaching | None
    canReturnToTeaching: Annotated[bool, "The game can be given the teaching's rules."]


def check_bot(bot: object) -> str | Bot:
    """Validate the trait `bot`. A built-in bot becomes its name, however it was given."""
    try:
        parsed = compiled_if_built_in(parse_bot(bot))
    except TypeError as error:
        raise ValueError(str(error)) from None
    if isinstance(parsed, MasterBot):
        return parsed.name if parsed.name in BOTS else parsed.master
    if isinstance(parsed, CompiledBot) or parsed.name in BOTS:
        return parsed.name
    return parsed.function if isinstance(parsed, PythonBot) else parsed


def check_budget(moves: object) -> int | None:
    return None if moves is None else parse_moves_per_deal(moves)


class ForecastSession(Session[ForecastState]):
    script = "forecast"

    def __init__(self, board: BoardSession, masters: Masters) -> None:
        super().__init__()
        self.set_move_limit: Callable[[int], object] = self._limit_the_game
        """What Take the same does. A panel replaces it, to change the rules that it shows."""
        self._board, self._masters = board, masters
        self._teacher = Teacher(masters, self._update)
        self._bot: str | Bot = "tidy"
        self._own_bot: Bot | None = None
        self._moves_per_deal: int | None = None  # Until one is chosen, it follows the config.
        self._why_no_lab = extras.why_no_lab()
        self._is_watched = False
        self._previewed: GameConfig | None = None
        self._curve = CurveTracker()
        self._jobs = JobRunner(self.changed)
        self._forecaster = self._new_forecaster()
        self.take_look_from(board)
        self.follow(board, self._update)
        self.until_closed(self._stop)

    def preview(self, config: GameConfig | None) -> None:
        """Forecast `config`, such as that of a held slider. None returns to the game's config."""
        self._previewed = config
        self._update()

    def bot_and_budget(self, config: GameConfig) -> tuple[AnyBot, int]:
        """The bot, and its moves for each deal under `config`."""
        return parse_bot(self._bot), move_budget(config, self._moves_per_deal)

    @intent
    def on_watch(self) -> None:
        """A view has come on screen, so start forecasting."""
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
        self.set_move_limit(moves)

    @intent
    def on_teach(self) -> None:
        config = self._wanted_config()
        if self._teacher.is_teaching or self._masters.find(config):
            self._update()  # The view is out of date: a second press, or another Playground's work.
            raise Refusal("illegal")
        self._teacher.start(config)

    @intent
    def on_dismiss_teaching(self) -> None:
        self._teacher.dismiss()

    @intent
    def on_return_to_teaching(self) -> None:
        rules, now = self._teacher.config, self._board.game.config
        if rules is None or why_locked(self._board):
            raise Refusal("illegal")
        free = "tier_colors", "score_multiplier", "deal_limit"
        change_config(self._board, rules.replace(**{name: getattr(now, name) for name in free}))

    def _new_forecaster(self) -> Forecaster:
        return Forecaster(
            parse_bot(self._bot), self._moves_per_deal, self._jobs, self._masters.find
        )

    def _limit_the_game(self, moves: int) -> None:
        self._board.game.configure(move_limit=moves)

    def _budget_on_offer(self) -> int | None:
        """The bot's budget, if the player has no move limit and could be given that one."""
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
            self._jobs.cancel()
            self._forecaster = self._new_forecaster()
            self._update()
        super().write_traits(changes)

    def describe(self) -> ForecastState:
        forecaster, config = self._forecaster, self._forecaster.config
        rules = config.rules if config else None
        shown, by_master = self._wanted_config(), is_master(parse_bot(self._bot))
        lacks_master = self._is_watched and self._masters.find(shown) is None
        return ForecastState(
            needsLab=self._needs_lab(),
            bots=list(BOTS),
            bot=self._bot if isinstance(self._bot, str) else "own",
            ownBot=None if self._own_bot is None else parse_bot(self._own_bot).name[:60],
            movesPerDeal=move_budget(self._wanted_config(), self._moves_per_deal),
            moveLimit=self._wanted_config().move_limit,
            canMatchBudget=self._budget_on_offer() is not None,
            games=forecaster.games,
            maxDeals=last_deal(config or DEFAULT),
            rules=rules,
            isDefault=not by_master and config == baseline_for(config or DEFAULT),
            isMaster=by_master,
            isPreview=self._previewed is not None and rules != self._board.game.config.rules,
            isWorking=forecaster.is_working,
            isBehind=forecaster.is_behind,
            outlook=forecaster.outlook,
            baseline=forecaster.baseline,
            problem=forecaster.problem,
            player=self._describe_player() if self._is_watched else None,
            noLab=self._why_no_lab,
            lacksMaster=lacks_master,
            unreadableMaster=self._masters.why_unreadable(shown) if lacks_master else None,
            teaching=self._teacher.describe(shown),
            canReturnToTeaching=self._previewed is None and why_locked(self._board) is None,
        )

    def _describe_player(self) -> PlayerCurve:
        timeline = self._board.game.timeline
        now = timeline.position
        return PlayerCurve(points=self._curve.points(timeline), deal=now.deals, score=now.score)

    def _wanted_config(self) -> GameConfig:
        return self._previewed or self._board.game.config

    def _needs_lab(self) -> extras.Advice | None:
        needs_lab = isinstance(self._bot, str) and BOTS[self._bot].needs_lab
        return self._why_no_lab if needs_lab else None

    def _update(self) -> None:
        if self._is_watched and not self._needs_lab():
            config = rules_of(self._wanted_config())
            self._forecaster.want(config, is_dragging=self._previewed is not None)
        self.changed()

    def _stop(self) -> None:
        self._is_watched = False
        self._jobs.close()
        self._teacher.close()


class Forecast(GameWidget[ForecastSession]):
    """The scores and survival of 1,000 games by `bot`, under the board's config and the default."""

    bot = LiveTrait[str | Bot](
        check_bot, f"One of {', '.join(BOTS)}, a Master, or a function of a game"
    )
    moves_per_deal = LiveTrait[int](
        check_budget, "The bot's moves before each deal, within the move limit. None follows it"
    )
