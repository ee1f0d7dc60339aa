"""The games of the site's first page, which calls these in place of a notebook's cells."""

import hashlib
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import coinrush_widget as games

from ...core.errors import RecordError
from ...core.files import SIDE_FILE_MARK
from ...core.store import StoreError, database_path
from ...kit.traits import session_of
from ...rush.challenge import Challenge, challenge_of
from ...rush.game import Game, terms_of
from ...rush.saved.attempts import Attempt
from ...rush.saved.daily import start_or_resume
from ...rush.saved.played import find_result
from ...rush.widget.games import BoardPlay

_shown: list[Any] = []


def show(game: str, language: str, code: str | None = None) -> Any:
    """Make the widget for `game`, or a board for the challenge `code`.

    Raises `RecordError` if the code can't be read.
    """
    if game == "tour":
        widget = games.CityTour(profile="Player", language=language)
    elif code is not None:
        widget = _board_for(Challenge.from_code(code), language)
    else:
        kind = {"rush": "CoinRush", "sliders": "Playground", "lens": "LensHunt"}[game]
        widget = _open_kept(game, partial(getattr(games, kind), language=language))
    if isinstance(widget, games.CoinRush) and code is None:
        session_of(widget).welcome()
    _shown.append(widget)
    return widget


def set_language(language: str) -> None:
    for widget in _shown:
        widget.language = language


def _board_for(challenge: Challenge, language: str) -> Any:
    """The first page's board, showing the visitor's game of `challenge`, or else a new one."""
    # Until 0.2.0 each link had files of its own. As side files, their games are taken in.
    name = f"challenge-{hashlib.sha256(challenge.to_code().encode()).hexdigest()[:16]}"
    for path in sorted(_folder().glob(f"{name}-*")):
        path.rename(_folder() / f"rush-1.json{SIDE_FILE_MARK}{path.name}")
    board = _open_kept("rush", partial(games.CoinRush, challenge, language=language))
    game = board.game
    if not (_is_own_game_of(challenge, game) and (game.can_undo or game.can_redo)):
        play = _result_of(challenge) or _on_offer(challenge, session_of(board).earlier_plays())
        if play or not _is_own_game_of(challenge, game):
            session_of(board).replace_play(play or BoardPlay.of(start_or_resume(challenge, None)))
    return board


def _is_own_game_of(challenge: Challenge, game: Game) -> bool:
    played = challenge_of(game)
    is_same = played is not None and replace(played, config=challenge.config) == challenge
    return (
        is_same and game.config.rules == challenge.config.rules and terms_of(game).sets_best_score
    )


def _result_of(challenge: Challenge) -> BoardPlay | None:
    with suppress(StoreError):
        if found := find_result(challenge):
            identity, ended_at, result = found
            return BoardPlay(result, attempt=Attempt(identity, True, result, ended_at))
    return None


def _on_offer(challenge: Challenge, earlier: list[BoardPlay]) -> BoardPlay | None:
    return next((play for play in earlier if _is_own_game_of(challenge, play.to_game())), None)


def _folder() -> Path:
    return database_path().parent / "first-page"


def _open_kept(name: str, make: Callable[..., Any]) -> Any:
    """Call `make` with a `keep` file, so that the widget resumes on the next visit.

    A visitor can't repair a damaged file, so it is left alone and the next number is used.
    """
    numbers = itertools.count(1)
    while True:
        path = _folder() / f"{name}-{next(numbers)}.json"
        try:
            return make(keep=path)
        except RecordError:
            if not path.exists():
                raise
