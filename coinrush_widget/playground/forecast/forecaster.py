"""Which question to ask next, which answers to keep, and which work to abandon."""

from collections.abc import Callable
from functools import partial

from ...core import extras
from ...core.acting import atomic
from ...core.errors import describe_error
from ...rush.bots.play import move_budget
from ...rush.bots.table import AnyBot
from ...rush.config import GameConfig
from . import answering
from .question import Cancel, Outlook, Question, last_deal, sample_sizes
from .without_lab import SAMPLE_SIZES, ReadableSimulator

REMEMBERED_CONFIGS = 64
DEFAULT = GameConfig()


def baseline_for(config: GameConfig) -> GameConfig:
    """The default rules under the same deal limit, so that games of one length are compared."""
    return DEFAULT.replace(deal_limit=config.deal_limit)


class Forecaster:
    """Outlooks for one bot and budget, one question at a time. Call it under the lock.

    `outlook` belongs to `config`, which lags behind the wanted one while work goes on.
    """

    def __init__(
        self,
        bot: AnyBot,
        moves_per_deal: int | None,
        on_news: Callable[[], None],
    ) -> None:
        self.config: GameConfig | None = None
        self.outlook: Outlook | None = None
        self.problem: str | None = None
        self._bot = bot
        self._moves_per_deal = moves_per_deal
        self._on_news = on_news
        self._readable = ReadableSimulator() if extras.why_no_lab() else None
        self._known: dict[GameConfig, Outlook] = {}
        self._wanted: GameConfig | None = None
        self._asked: Question | None = None
        self._is_for_comparison = False
        self._cancel: Cancel | None = None

    @property
    def baseline(self) -> Outlook | None:
        return self._known.get(baseline_for(self.config or DEFAULT))

    @property
    def is_working(self) -> bool:
        return self._asked is not None

    @property
    def is_behind(self) -> bool:
        return self.config not in (None, self._wanted)

    def want(self, config: GameConfig, *, is_dragging: bool) -> None:
        if config != self._wanted:
            self._wanted, self.problem = config, None
        is_known = config in self._known
        if is_known:
            self._show(config)
        # A slider can move faster than answers come. Cancelling each would never show one.
        is_quick = self._asked is not None and self._asked.games <= self._sizes(config)[0]
        lets_finish = is_dragging and is_quick and not is_known
        if not lets_finish and self._asked != self._next_question():
            self.stop()
            self._ask()

    def stop(self) -> None:
        if self._cancel:
            self._cancel()
        self._asked = self._cancel = None

    def _next_question(self) -> Question | None:
        if self._wanted is None or self.problem:
            return None
        for games in self._sizes(self._wanted):
            for config in self._wanted, baseline_for(self._wanted):
                if config not in self._known or self._known[config]["games"] < games:
                    moves = move_budget(config, self._moves_per_deal)
                    return Question(config, self._bot, moves, games, last_deal(config))
        return None

    def _sizes(self, config: GameConfig) -> list[int]:
        if self._readable:
            return SAMPLE_SIZES
        return sample_sizes(self._bot, move_budget(config, self._moves_per_deal))

    def _ask(self) -> None:
        question = self._asked = self._next_question()
        if question is None:
            return
        self._is_for_comparison = question.config != self._wanted
        ask = self._readable.ask if self._readable else answering.ask
        try:
            self._cancel = ask(question, partial(self._receive, question))
        except (OSError, RuntimeError) as error:  # No process or thread could be started.
            self._fail(describe_error(error))

    @atomic
    def _receive(self, question: Question, answer: Outlook | str) -> None:
        if question is not self._asked:
            return
        self._cancel = None
        if isinstance(answer, str):
            self._fail(answer)
        else:
            config = question.config
            self._remember(config, answer)
            if config == self._wanted or not self._is_for_comparison:
                self._show(config)
            self._ask()
        self._on_news()

    def _remember(self, config: GameConfig, outlook: Outlook) -> None:
        self._known[config] = outlook
        if len(self._known) > REMEMBERED_CONFIGS:
            kept = config, DEFAULT
            del self._known[next(known for known in self._known if known not in kept)]

    def _show(self, config: GameConfig) -> None:
        self.config, self.outlook = config, self._known[config]

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._asked = self.config = self.outlook = None
