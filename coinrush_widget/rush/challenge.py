"""A challenge: the same rules and the same seed for everybody who plays it."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from ..core.checks import short_repr, true_or_false
from ..core.errors import ConfigError
from ..core.rng import SplitMix64, parse_seed
from .config import GameConfig
from .formats.codes import decode_challenge, encode_challenge
from .game import Game, game_from, timeline_of
from .opening import Opening, parse_config, parse_name, parse_player
from .timeline import Timeline

# Every release must give the same daily challenges. So these are spelt out, and never change,
# whatever becomes of `presets.RUSH` or of the defaults.
DAILY_RULES = GameConfig(
    tier_count=7,
    merge_threshold=7,
    deal_batch_multiplier=1.5,
    level_up_frequency=5,
    starting_slots=5,
    slot_capacity=10,
    score_multiplier=100,
    move_limit=4,
    deal_limit=None,
    chain_bonus=2,
    coins_minted=2,
    flying=True,
    same_tier_only=False,
    chain_refund=False,
    saved_moves=0,
    show_next_deal=False,
    points=None,
    minted=None,
    extra_moves=None,
    may_stack=None,
    open_slots=None,
    deal_table=None,
)
DAILY_SALT = 0xDA117 << 40
DAILY_TITLE = "Daily "
MINUTE = datetime.timedelta(minutes=1)


@dataclass(frozen=True, init=False)
class Challenge:
    """A config, a seed and a title. With no `seed`, it picks one.

    The games of a `playtest` also keep the seconds before each action on a board, and the player's
    answer to one question at the end: how much fun was it, from 1 to 5?

    Attributes:
        config: The rules.
        seed: The seed of every game of the challenge.
        title: One line of up to 100 characters, as a player's name is.
        playtest: Whether the games keep times and a rating.

    Examples:
        >>> challenge = Challenge(GameConfig(move_limit=4), seed=7, title="Week 3")
        >>> Challenge.from_code(challenge.to_code()) == challenge
        True
    """

    config: GameConfig
    seed: int
    title: str
    playtest: bool = False

    def __init__(
        self,
        config: GameConfig | None = None,
        seed: int | None = None,
        title: str = "",
        *,
        playtest: bool = False,
    ) -> None:
        title = parse_name("title", title)
        vars(self).update(
            config=parse_config(config),
            seed=parse_seed(seed),
            title=title,
            playtest=true_or_false("playtest", playtest, ConfigError),
        )

    @classmethod
    def daily(cls, date: datetime.date | None = None) -> Challenge:
        """The challenge of `date`, by default today's.

        Today is the player's date once a board has been shown, and until then this computer's.
        """
        day = parse_date(date)
        seed = SplitMix64(day.toordinal() ^ DAILY_SALT).next() >> 32
        return cls(DAILY_RULES, seed, f"{DAILY_TITLE}{day}")

    def start(self, player: str | None = None) -> Game:
        """A new game of this challenge. Its rules can't be changed, though its colours can."""
        opening = Opening(
            self.config, self.seed, None, self.title, parse_player(player), self.playtest
        )
        return game_from(Timeline.start(opening))

    def to_code(self) -> str:
        """A line of letters, digits and hyphens to hand out."""
        return encode_challenge(
            Opening(self.config, self.seed, None, self.title, None, self.playtest)
        )

    @classmethod
    def from_code(cls, code: str) -> Challenge:
        """Read a challenge's code, or raise `RecordError` with the cause."""
        opening = decode_challenge(code)
        return cls(opening.config, opening.seed, opening.title or "", playtest=opening.is_playtest)


# On a hub or on Colab, the kernel's time zone isn't the player's. None until a board's view tells.
_player_zone: datetime.timezone | None = None


def set_utc_offset(minutes: int) -> None:
    """Let days begin at midnight on a clock that is `minutes` ahead of UTC."""
    global _player_zone
    _player_zone = datetime.timezone(minutes * MINUTE)


def utc_offset() -> int:
    """The minutes by which the player's clock is ahead of UTC, as far as is known."""
    return round((_now().astimezone(_player_zone).utcoffset() or datetime.timedelta()) / MINUTE)


def date_at(minutes: int) -> datetime.date:
    """The present date on a clock that is `minutes` ahead of UTC."""
    return (_now() + minutes * MINUTE).date()


def today() -> datetime.date:
    return date_at(utc_offset())


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.timezone.utc)


def parse_date(date: object) -> datetime.date:
    """`date` as a plain date, or today for None."""
    if not isinstance(date, datetime.date | None):
        raise ConfigError(f"date must be a datetime.date, not {short_repr(date)}")
    return datetime.date.fromordinal((date or today()).toordinal())  # A datetime is a date too.


def challenge_of(game: Game) -> Challenge | None:
    """With the colours that the game has now."""
    opening = timeline_of(game).opening
    if opening.title is None:
        return None
    return Challenge(game.config, game.seed, opening.title, playtest=opening.is_playtest)


def daily_date(challenge: Challenge) -> datetime.date | None:
    """Return the daily challenge's date, or None if it isn't one. Colours don't matter."""
    try:
        day = datetime.date.fromisoformat(challenge.title.removeprefix(DAILY_TITLE))
    except ValueError:
        return None
    daily = Challenge.daily(day)
    mine = challenge.config.rules, challenge.seed, challenge.title, challenge.playtest
    return day if mine == (daily.config.rules, daily.seed, daily.title, False) else None
