"""A game's identity on a board, and its result, which is fixed when the game first ends.

Records and codes hold neither. The store and `keep` files do.
"""

import uuid
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from weakref import WeakKeyDictionary

from ...core import store
from ..actions import Configure
from ..challenge import challenge_of, daily_date
from ..game import Game, terms_of, timeline_of
from ..timeline import Timeline
from .played import GameKey, find_game, find_unfinished_daily, is_same_play


@dataclass(frozen=True)
class Attempt:
    identity: str
    is_by_hand: bool = False
    """A person has made a move or a deal on a board, so it is not a bot's game alone."""
    result: Timeline | None = None
    """The game as it first ended, with its latest signature and rating."""
    ended_at: str | None = None
    """An ISO time in UTC. None with a result means that the game ended away from any board."""
    came_signed: bool = False
    """The game ended away from any board, and already had a player's name."""


_attempts: WeakKeyDictionary[Game, Attempt] = WeakKeyDictionary()


def attempt_of(game: Game) -> Attempt:
    """The game's attempt, brought up to date. All boards that show one `Game` share it."""
    attempt, timeline = _attempts.get(game) or _recognise(game), timeline_of(game)
    if attempt.result is None:
        if not attempt.is_by_hand and _was_played_without_a_bot(timeline):
            attempt = replace(attempt, is_by_hand=True)
        if game.over:
            now = datetime.now(timezone.utc).isoformat(timespec="microseconds")
            attempt = replace(attempt, result=timeline, ended_at=now)
    elif (attempt.result.opening.player, attempt.result.rating) != (game.player, game.rating):
        result = attempt.result.with_player(game.player).with_rating(game.rating)
        attempt = replace(attempt, result=result)
    _attempts[game] = attempt
    return attempt


def standing_of(game: Game) -> Timeline:
    """What the board reports: the result while the game is over, and otherwise the game so far."""
    return (game.over and attempt_of(game).result) or timeline_of(game)


def key_of(game: Game) -> GameKey | None:
    """The key of the game's result among the stored games, or None if it has no result yet."""
    attempt = attempt_of(game)
    return GameKey(attempt.identity, attempt.result.position.score) if attempt.result else None


def resume_attempt(game: Game, attempt: Attempt) -> None:
    """Make `game` go on with an attempt that was saved."""
    _attempts[game] = attempt


def note_played_by_hand(game: Game) -> None:
    _attempts[game] = replace(attempt_of(game), is_by_hand=True)


def is_own(game: Game) -> bool:
    """False for a pasted game, and for one that came to the board finished and signed."""
    return terms_of(game).sets_best_score and not attempt_of(game).came_signed


def _was_played_without_a_bot(timeline: Timeline) -> bool:
    if "bot" in timeline.assists or not timeline.length:
        return False
    return not isinstance(timeline.action(timeline.length - 1), Configure)


def _recognise(game: Game) -> Attempt:
    """A first attempt for `game`, which may come from a record of a game that the store holds."""
    ended = timeline_of(game)
    while ended.can_redo:
        ended, _ = ended.redo()
    if ended.position.over and terms_of(game).sets_best_score:
        with suppress(store.StoreError), store.using(store.database_path(), store.BRIEF_TIMEOUT):
            if found := find_game(ended):
                identity, ended_at, result = found
                names = {game.player, result.opening.player} - {None}
                if len(names) < 2:
                    return Attempt(identity, True, result, ended_at)
    challenge = challenge_of(game)
    date = daily_date(challenge) if challenge and ended.length else None
    left = find_unfinished_daily(date) if date else None
    if left and is_same_play(left[1], timeline_of(game)):
        return Attempt(left[0])
    if game.over:
        return Attempt(
            uuid.uuid4().hex, result=timeline_of(game), came_signed=game.player is not None
        )
    return Attempt(uuid.uuid4().hex)
