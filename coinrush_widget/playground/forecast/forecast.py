"""The live forecast: how a beginner and an expert do under the board's rules, beside the player."""

import math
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
    CompiledBot,
    MasterBot,
    PythonBot,
    compiled_if_built_in,
    parse_bot,
)
from ...rush.config import GameConfig
from ...rush.game import timeline_of
from ...rush.opening import Opening
from ...rush.timeline import CHECKPOINT_EVERY, Timeline
from ...rush.widget.session import BoardSession
from ..words import short_preset_names
from .baseline import StartingRules, baseline_for
from .forecaster import EXPERT, Contender, Forecaster
from .simulations import BotChoice, Outlook, last_deal, rules_of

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


class Prospect(TypedDict):
    """How one bot does."""

    outlook: Outlook | None
    baseline: Annotated[Outlook | None, "The same bot under the rules that are compared with."]
    isBehind: Annotated[bool, "The outlook is of an earlier config than the one being worked on."]
    needsLab: Annotated[extras.Advice | None, "The bot can't play without the lab."]
    problem: str | None


class ComparedRules(TypedDict):
    preset: Annotated[dict[str, str] | None, "By language. None for the player's own start."]


class ForecastState(TypedDict):
    bots: Annotated[list[str], "The built-in bots' names, for the menu."]
    bot: Annotated[str, 'A built-in bot\'s name, or "own".']
    ownBot: str | None
    movesPerDeal: int
    maxDeals: int
    rules: Annotated[dict[str, float] | None, "The config of the beginner's outlook."]
    comparison: Annotated[ComparedRules | None, "What the baselines are, if there are any."]
    isPreview: bool
    isWorking: bool
    beginner: Prospect
    expert: Annotated[Prospect | None, "The chosen bot, unless that is the beginner."]
    player: PlayerCurve | None


def check_bot(bot: object) -> BotChoice:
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

    def __init__(self, board: BoardSession) -> None:
        super().__init__()
        self._board = board
        self._bot: BotChoice = EXPERT
        self._own_bot: Bot | None = None
        self._moves_per_deal: int | None = None  # Until one is chosen, it follows the config.
        self._why_no_lab = extras.why_no_lab()
        self._is_watched = False
        self._previewed: GameConfig | None = None
        self._start = StartingRules(board.own_game)
        self._curve = CurveTracker()
        self._jobs = JobRunner(self.changed)
        self._forecaster = Forecaster(self._jobs)
        self.take_look_from(board)
        self.follow(board, self._update)
        self.until_closed(self._stop)

    @property
    def bot(self) -> BotChoice:
        """The bot that plays beside the beginner."""
        return self._bot

    def budget(self, config: GameConfig) -> int:
        """The bots' moves for each deal under `config`."""
        return move_budget(config, self._moves_per_deal)

    def preview(self, config: GameConfig | None) -> None:
        """Forecast `config`, such as that of a held slider. None returns to the game's config."""
        self._previewed = config
        self._update()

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

    def read_traits(self) -> dict[str, Any]:
        moves = self.budget(self._board.game.config)
        return super().read_traits() | {"bot": self._bot, "moves_per_deal": moves}

    def write_traits(self, changes: dict[str, Any]) -> None:
        wanted = changes.get("bot", self._bot), changes.get("moves_per_deal", self._moves_per_deal)
        if wanted != (self._bot, self._moves_per_deal):
            self._bot, self._moves_per_deal = wanted
            self._own_bot = self._bot if callable(self._bot) else self._own_bot
            self._forecaster.choose(*wanted)
            self._update()
        super().write_traits(changes)

    def describe(self) -> ForecastState:
        beginner, *others = self._forecaster.players
        config = beginner.config
        rules = config.rules if config else None
        return ForecastState(
            bots=list(BOTS),
            bot=self._bot if isinstance(self._bot, str) else "own",
            ownBot=None if self._own_bot is None else parse_bot(self._own_bot).name[:60],
            movesPerDeal=self.budget(self._wanted_config()),
            maxDeals=last_deal(config or self._wanted_config()),
            rules=rules,
            comparison=self._describe_comparison(config) if config else None,
            isPreview=self._previewed is not None and rules != self._board.game.config.rules,
            isWorking=self._forecaster.is_working,
            beginner=self._describe_prospect(beginner),
            expert=self._describe_prospect(others[0]) if others else None,
            player=self._describe_player() if self._is_watched else None,
        )

    def _describe_comparison(self, config: GameConfig) -> ComparedRules | None:
        baseline = baseline_for(config, self._start.config)
        if baseline is None:
            return None
        return ComparedRules(
            preset=short_preset_names(baseline.preset) if baseline.preset else None
        )

    def _describe_prospect(self, player: Contender) -> Prospect:
        return Prospect(
            outlook=player.outlook,
            baseline=self._forecaster.baseline(player),
            isBehind=self._forecaster.is_behind(player),
            needsLab=self._why_no_lab if self._forecaster.lacks_lab(player) else None,
            problem=player.problem,
        )

    def _describe_player(self) -> PlayerCurve:
        timeline = timeline_of(self._board.game)
        now = timeline.position
        return PlayerCurve(points=self._curve.points(timeline), deal=now.deals, score=now.score)

    def _wanted_config(self) -> GameConfig:
        return self._previewed or self._board.game.config

    def _update(self) -> None:
        self._start.follow(self._board.own_game)
        if self._is_watched:
            config, is_dragging = rules_of(self._wanted_config()), self._previewed is not None
            self._forecaster.want(config, self._start.config, is_dragging=is_dragging)
        self.changed()

    def _stop(self) -> None:
        self._is_watched = False
        self._jobs.close()


class Forecast(GameWidget[ForecastSession]):
    """The scores and survival of a beginner, the tidy bot, and of a second bot.

    Attributes:
        bot: The second bot: a built-in one's name, a `Master`, or a function of a game. It is
            "expert" at first, and "tidy" leaves the beginner alone.
        moves_per_deal: The bots' moves before each deal, from 0 to 1,000 and within the move limit.
            Setting `None` makes it follow that limit again.
    """

    bot = LiveTrait[str | Bot](
        check_bot,
        f"Who plays beside the beginner: one of {', '.join(BOTS)}, a Master, or a function of a "
        'game. "tidy" leaves the beginner alone',
    )
    moves_per_deal = LiveTrait[int](
        check_budget, "The bots' moves before each deal, within the move limit. None follows it"
    )
