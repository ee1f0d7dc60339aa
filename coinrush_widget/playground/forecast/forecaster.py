"""Which sample the forecast plays next, which outlooks it caches, and which job it cancels."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ... import extras
from ...core.jobs import JobRunner
from ...rush.bots.budget import move_budget
from ...rush.bots.master import Master
from ...rush.bots.table import BOTS, parse_bot
from ...rush.config import GameConfig
from ...rush.widget.lab_process import LAB_PROCESS
from .baseline import baseline_for
from .simulations import (
    BotChoice,
    Outlook,
    ReadableGames,
    Sample,
    last_deal,
    play_in_lab,
    sample_sizes,
    suits_subprocess,
)

BEGINNER, EXPERT = "tidy", "expert"
REMEMBERED_OUTLOOKS = 128
# The beginner's games are cheap, so this many of its samples are played before another bot's first.
_HEAD_START = 3


@dataclass(eq=False)
class Contender:
    """A bot, and what is on show for it. `config` lags behind the wanted one while a job runs."""

    bot: BotChoice
    config: GameConfig | None = None
    outlook: Outlook | None = None
    problem: str | None = None


class _Key(NamedTuple):
    """What an outlook depends on."""

    player: Contender
    config: GameConfig
    moves_per_deal: int


class _Step(NamedTuple):
    key: _Key
    games: int


class Forecaster:
    """Works out outlooks for the beginner and one other bot, in ever larger samples.

    It plays one sample at a time, so that the other bot never slows the beginner's answer down.
    Call it under the lock.
    """

    def __init__(self, jobs: JobRunner) -> None:
        self.players = [Contender(BEGINNER), Contender(EXPERT)]
        self._moves_per_deal: int | None = None
        self._jobs = jobs
        self._readable = ReadableGames() if extras.why_no_lab() else None
        self._cache: dict[_Key, Outlook] = {}
        self._wanted: GameConfig | None = None
        self._start = GameConfig()
        self._playing: _Step | None = None

    @property
    def is_working(self) -> bool:
        return self._playing is not None

    def is_behind(self, player: Contender) -> bool:
        return player.config not in (None, self._wanted)

    def lacks_lab(self, player: Contender) -> bool:
        needs_lab = isinstance(player.bot, str) and BOTS[player.bot].needs_lab
        return needs_lab and self._readable is not None

    def baseline(self, player: Contender) -> Outlook | None:
        key = player.config and self._baseline_key(player, player.config)
        return self._cache.get(key) if key else None

    def choose(self, bot: BotChoice, moves_per_deal: int | None) -> None:
        """Put `bot` beside the beginner, and give both that budget. `want` then starts the work."""
        beginner = self.players[0]
        if moves_per_deal != self._moves_per_deal:
            beginner.config = beginner.outlook = None
        beginner.problem, self._moves_per_deal = None, moves_per_deal
        self.players = [beginner] if bot == BEGINNER else [beginner, Contender(bot)]
        self._cache = {key: it for key, it in self._cache.items() if key.player is beginner}
        self._readable = self._readable and ReadableGames()  # Two users' bots may share a name.

    def want(self, config: GameConfig, start: GameConfig, *, is_dragging: bool) -> None:
        """Show the outlooks of `config` that are cached, and play whatever is still missing."""
        for player in self.players:
            if config != self._wanted:
                player.problem = None
            if not player.problem and (key := self._key(player, config)) in self._cache:
                self._show(key, self._cache[key])
        self._wanted, self._start = config, start
        # A slider can move faster than results come. If each were cancelled, none would show.
        lets_finish = is_dragging and self._is_playing_quickly() and self._lacks_first(config)
        if not lets_finish and self._playing != self._next_step():
            self._play_next()

    def _is_playing_quickly(self) -> bool:
        if self._playing is None or self._playing.key.player is not self.players[0]:
            return False
        return self._playing.games == self._sizes(self._playing.key)[0]

    def _lacks_first(self, config: GameConfig) -> bool:
        return self._key(self.players[0], config) not in self._cache

    def _key(self, player: Contender, config: GameConfig) -> _Key:
        return _Key(player, config, move_budget(config, self._moves_per_deal))

    def _baseline_key(self, player: Contender, config: GameConfig) -> _Key | None:
        baseline = baseline_for(config, self._start)
        if not baseline or (
            isinstance(player.bot, Master) and not player.bot.serves(baseline.config)
        ):
            return None
        # Without a limit a bot has four moves, so a limit of six would otherwise look like a gift.
        most = max(move_budget(it, self._moves_per_deal) for it in (config, baseline.config))
        return _Key(player, baseline.config, move_budget(baseline.config, most))

    def _wanted_keys(self) -> Iterator[_Key]:
        for player in self.players:
            if self._wanted and not player.problem and not self.lacks_lab(player):
                yield self._key(player, self._wanted)
                if baseline := self._baseline_key(player, self._wanted):
                    yield baseline

    def _next_step(self) -> _Step | None:
        missing = [
            (rank + (0 if key.player is self.players[0] else _HEAD_START), _Step(key, games))
            for key in self._wanted_keys()
            for rank, games in enumerate(self._sizes(key))
            if key not in self._cache or self._cache[key]["games"] < games
        ]
        # Of equal ranks the other bot's goes first, and the wanted rules before their baseline.
        missing.sort(key=lambda it: (it[0], it[1].key.player is self.players[0]))
        return missing[0][1] if missing else None

    def _sizes(self, key: _Key) -> list[int]:
        bot = parse_bot(key.player.bot)
        return sample_sizes(bot, key.moves_per_deal, has_lab=self._readable is None)

    def _play_next(self) -> None:
        step = self._playing = self._next_step()
        if step is None:
            self._jobs.cancel()
            return
        key, readable = step.key, self._readable
        bot, is_for_comparison = key.player.bot, key.config != self._wanted
        sample = Sample(key.config, bot, key.moves_per_deal, step.games, last_deal(key.config))
        self._jobs.start(
            readable.job_for(sample) if readable else partial(play_in_lab, sample),
            process=LAB_PROCESS if not readable and suits_subprocess(bot) else None,
            on_progress=partial(self._take_first_deals, key),
            on_result=partial(self._take_outlook, key, is_for_comparison),
            on_error=partial(self._fail, key.player),
        )

    def _take_first_deals(self, key: _Key, outlook: Outlook) -> None:
        if key.config == self._wanted:
            self._show(key, outlook)

    def _take_outlook(self, key: _Key, is_for_comparison: bool, outlook: Outlook) -> None:
        self._remember(key, outlook)
        is_current = key == self._key(key.player, key.config)
        if is_current and (key.config == self._wanted or not is_for_comparison):
            self._show(key, outlook)
        self._play_next()

    def _remember(self, key: _Key, outlook: Outlook) -> None:
        self._cache[key] = outlook
        if len(self._cache) > REMEMBERED_OUTLOOKS:
            kept = key, *self._wanted_keys()
            del self._cache[next(it for it in self._cache if it not in kept)]

    def _show(self, key: _Key, outlook: Outlook) -> None:
        key.player.config, key.player.outlook = key.config, outlook

    def _fail(self, player: Contender, problem: str) -> None:
        player.problem = problem
        player.config = player.outlook = None
        self._play_next()
