"""Which sample the forecast plays next, which outlooks it caches, and which job it cancels."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ... import extras
from ...core.jobs import JobRunner
from ...rush.bots.budget import move_budget
from ...rush.bots.master import Master
from ...rush.bots.table import AnyBot, is_master, parse_bot
from ...rush.config import GameConfig
from ...rush.widget.lab_process import LAB_PROCESS
from .simulations import (
    MASTER_SIZES_WITHOUT_LAB,
    SIZES_WITHOUT_LAB,
    Outlook,
    ReadableGames,
    Sample,
    last_deal,
    play_in_lab,
    sample_sizes,
    suits_subprocess,
)

REMEMBERED_CONFIGS = 64
DEFAULT = GameConfig()


def baseline_for(config: GameConfig) -> GameConfig:
    """The default rules under the same deal limit, so that games of one length are compared."""
    return DEFAULT.replace(deal_limit=config.deal_limit)


class _Key(NamedTuple):
    """What an outlook depends on. The name of a master tells it from other masters."""

    config: GameConfig
    bot: str
    moves_per_deal: int


class Forecaster:
    """Works out outlooks for one bot and budget, in ever larger samples. Call it under the lock.

    `outlook` belongs to `config`, which lags behind the wanted config while a job runs.
    """

    def __init__(
        self,
        bot: AnyBot,
        moves_per_deal: int | None,
        jobs: JobRunner,
        find_master: Callable[[GameConfig], Master | None],
    ) -> None:
        self.config: GameConfig | None = None
        self.outlook: Outlook | None = None
        self.problem: str | None = None
        self._bot = bot
        self._moves_per_deal = moves_per_deal
        self._jobs = jobs
        self._find_master = find_master
        self._readable = ReadableGames() if extras.why_no_lab() else None
        self._cache: dict[_Key, Outlook] = {}
        self._wanted: GameConfig | None = None
        self._playing: Sample | None = None
        self._is_for_comparison = False

    @property
    def baseline(self) -> Outlook | None:
        return self._cache.get(self._baseline_key(self.config or DEFAULT))

    @property
    def games(self) -> int:
        """The size of the last and largest sample."""
        return self._sizes(self.config or DEFAULT)[-1]

    @property
    def is_working(self) -> bool:
        return self._playing is not None

    @property
    def is_behind(self) -> bool:
        return self.config not in (None, self._wanted)

    def want(self, config: GameConfig, *, is_dragging: bool) -> None:
        """Show the outlook of `config` if it is cached, and play whatever is still missing."""
        if config != self._wanted:
            self._wanted, self.problem = config, None
        if self._lacks_master(config):
            self._jobs.cancel()
            self._playing = self.config = self.outlook = None
            return
        is_cached = self._key(config) in self._cache
        if is_cached:
            self._show(self._key(config))
        # A slider can move faster than results come. If each were cancelled, none would show.
        is_quick = self._playing is not None and self._playing.games <= self._sizes(config)[0]
        lets_finish = is_dragging and is_quick and not is_cached
        if not lets_finish and self._playing != self._next_sample():
            self._play_next()

    def _lacks_master(self, config: GameConfig) -> bool:
        return self._bot.name == "master" and self._find_master(config) is None

    def _bot_for(self, config: GameConfig) -> AnyBot:
        """The bot. Of the masters, a shipped one goes to the subprocess by its name alone."""
        master = self._find_master(config) if self._bot.name == "master" else None
        found = parse_bot(master) if master else self._bot
        return self._bot if found.name == "master" else found

    def _key(self, config: GameConfig) -> _Key:
        return _Key(config, self._bot_for(config).name, move_budget(config, self._moves_per_deal))

    def _baseline_key(self, config: GameConfig) -> _Key:
        """The baseline gets the budget that the bot has under `config`, which the menu shows.

        A master's baseline is tidy under the same rules. The default rules have another master,
        trained for longer, so a comparison with that one would mix up rules and players.
        """
        if is_master(self._bot):
            return self._key(config)._replace(bot="tidy")
        return self._key(config)._replace(config=baseline_for(config))

    def _next_sample(self) -> Sample | None:
        if self._wanted is None or self.problem:
            return None
        own = self._bot_for(self._wanted)
        for games in self._sizes(self._wanted):
            for key in self._key(self._wanted), self._baseline_key(self._wanted):
                if key not in self._cache or self._cache[key]["games"] < games:
                    config, name, moves = key
                    bot = own if name == own.name else parse_bot(name)
                    return Sample(config, bot, moves, games, last_deal(config))
        return None

    def _sizes(self, config: GameConfig) -> list[int]:
        if self._readable:
            return MASTER_SIZES_WITHOUT_LAB if is_master(self._bot) else SIZES_WITHOUT_LAB
        return sample_sizes(self._bot, move_budget(config, self._moves_per_deal))

    def _play_next(self) -> None:
        sample = self._playing = self._next_sample()
        if sample is None:
            self._jobs.cancel()
            return
        key = _Key(sample.config, sample.bot.name, sample.moves_per_deal)
        self._is_for_comparison = key != self._key(self._wanted or DEFAULT)
        self._jobs.start(
            self._readable.job_for(sample) if self._readable else partial(play_in_lab, sample),
            process=LAB_PROCESS if not self._readable and suits_subprocess(self._bot) else None,
            on_result=partial(self._take_outlook, key),
            on_error=self._fail,
        )

    def _take_outlook(self, key: _Key, outlook: Outlook) -> None:
        self._remember(key, outlook)
        is_wanted = self._wanted is not None and key == self._key(self._wanted)
        if is_wanted or not self._is_for_comparison:
            self._show(key)
        self._play_next()

    def _remember(self, key: _Key, outlook: Outlook) -> None:
        self._cache[key] = outlook
        if len(self._cache) > REMEMBERED_CONFIGS:
            wanted = self._wanted or DEFAULT
            kept = key, self._key(wanted), self._baseline_key(wanted)
            del self._cache[next(it for it in self._cache if it not in kept)]

    def _show(self, key: _Key) -> None:
        self.config, self.outlook = key.config, self._cache[key]

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._playing = self.config = self.outlook = None
