"""The forecast's widget (js/src/forecast)."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import traitlets

from ...core import extras
from ...core.checks import short_repr, unknown_name, whole_number
from ...kit.widget import BridgedWidget, Intent, Refusal
from ...rush.bots import Bot
from ...rush.config import GameConfig
from ...rush.widget.board import CoinRush
from .forecaster import DEFAULT, Forecaster
from .question import BUILT_IN_BOTS, GAMES, MAX_DEALS, MAX_MOVES_PER_DEAL, rules_of
from .simulator import SIMULATOR
from .trail import Trail


class Forecast(BridgedWidget):
    """The scores and survival of 1,000 games by `bot`, under the board's config and the default."""

    _bundle_name = "forecast"

    bot = traitlets.Any("tidy", help='"random", "tidy", "planner", or a function of a game')
    moves_per_deal = traitlets.Any(4, help="How many moves the bot may make before each deal")

    def __init__(self, board: CoinRush) -> None:
        self._board = board
        self._has_lab = not extras.missing(*extras.LAB_LIBRARIES)
        self._is_watched = False  # Until a view is on screen, nothing is worked out.
        self._previewed: GameConfig | None = None
        self._own_bot: Bot | None = None
        self._trail = Trail()
        self._forecaster = Forecaster(self.bot, self.moves_per_deal, board._lock, self._report)
        super().__init__(board._lock)
        for name in "language", "theme":
            traitlets.dlink((board, name), (self, name))
        self.observe(self._change_player, ["bot", "moves_per_deal"])
        board._watchers.append(self._update)
        self._publish()

    def close(self) -> None:
        with self._lock:
            self._is_watched = False
            self._forecaster.stop()
        SIMULATOR.leave(self)
        super().close()

    @traitlets.validate("bot")
    def _known_bot(self, proposal: traitlets.Bunch) -> str | Bot:
        bot: str | Bot = proposal.value
        if isinstance(bot, str) and bot not in BUILT_IN_BOTS:
            raise traitlets.TraitError(unknown_name("bot", bot, BUILT_IN_BOTS))
        if not (isinstance(bot, str) or callable(bot)):
            raise traitlets.TraitError(
                f"bot must be one of {', '.join(BUILT_IN_BOTS)}, or a function, "
                f"not {short_repr(bot)}"
            )
        # By name, the same games are played a hundred times as fast.
        return next((name for name, function in BUILT_IN_BOTS.items() if function is bot), bot)

    @traitlets.validate("moves_per_deal")
    def _legal_budget(self, proposal: traitlets.Bunch) -> int:
        try:
            return whole_number("moves_per_deal", proposal.value, 0, MAX_MOVES_PER_DEAL)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    def _preview(self, config: GameConfig | None) -> None:
        """Show `config`, which a slider is being held at, or the game's own again."""
        self._previewed = config
        self._update()

    def _change_player(self, _change: object) -> None:
        with self._lock:
            if callable(self.bot):
                self._own_bot = self.bot
            self._forecaster.stop()
            self._forecaster = Forecaster(self.bot, self.moves_per_deal, self._lock, self._report)
            if self._is_watched:
                self._update()
            else:
                self._publish()

    def _update(self) -> None:
        if self._is_watched:
            config = rules_of(self._previewed or self._board.game.config)
            self._forecaster.want(config, is_dragging=self._previewed is not None)
            self._report()

    def _report(self) -> None:
        # Most moves score nothing, and so cost no message.
        described = self._describe()
        if any(self._state[key] != value for key, value in described.items()):
            self._publish()

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return {"watch": self._watch, "choose": self._choose}

    def _watch(self, _intent: Intent) -> None:
        if self._has_lab:
            SIMULATOR.join(self)
            self._is_watched = True
            self._update()

    def _choose(self, intent: Intent) -> None:
        try:
            match intent.details:
                case {"bot": "own"} if self._own_bot is not None:
                    self.bot = self._own_bot
                case {"bot": bot}:
                    self.bot = bot
                case {"movesPerDeal": moves}:
                    self.moves_per_deal = moves
        except traitlets.TraitError:
            raise Refusal("illegal") from None

    def _describe(self) -> dict[str, Any]:
        forecaster, config = self._forecaster, self._forecaster.config
        rules, game_rules = config and config.rules, self._board.game.config.rules
        return {
            "install": None if self._has_lab else extras.INSTALL_LAB,
            "bot": self.bot if isinstance(self.bot, str) else "own",
            "ownBot": None if self._own_bot is None else _name(self._own_bot),
            "movesPerDeal": self.moves_per_deal,
            "games": GAMES,
            "maxDeals": MAX_DEALS,
            "rules": rules,
            "isDefault": config == DEFAULT,
            "isPreview": self._previewed is not None and rules != game_rules,
            "isWorking": forecaster.is_working,
            "isBehind": forecaster.is_behind,
            "outlook": forecaster.outlook,
            "baseline": forecaster.baseline,
            "problem": forecaster.problem,
            "player": self._describe_player() if self._is_watched else None,
        }

    def _describe_player(self) -> dict[str, Any]:
        timeline = self._board.game.timeline
        now = timeline.position
        return {"points": self._trail.points(timeline), "deal": now.deals, "score": now.score}


def _name(bot: Bot) -> str:
    function = bot.func if isinstance(bot, partial) else bot
    return str(getattr(function, "__name__", type(function).__name__))[:60]
