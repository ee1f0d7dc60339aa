"""The games of the site's first page, which calls these in place of a notebook's cells."""

import hashlib
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import coinrush_widget as games

from ...core.errors import RecordError
from ...core.store import database_path
from ...rush.challenge import Challenge, challenge_of
from ...rush.saved.daily import start_or_resume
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
    _shown.append(widget)
    return widget


def set_language(language: str) -> None:
    for widget in _shown:
        widget.language = language


def _board_for(challenge: Challenge, language: str) -> Any:
    """A board that shows `challenge`, even if the visitor last played another game on it."""
    name = f"challenge-{hashlib.sha256(challenge.to_code().encode()).hexdigest()[:16]}"
    board = _open_kept(name, partial(games.CoinRush, challenge, language=language))
    if challenge_of(board.game) != challenge:
        board.session.replace_play(_play_of(challenge, board.session.earlier_plays()))
    return board


def _play_of(challenge: Challenge, earlier: list[BoardPlay]) -> BoardPlay:
    """The visitor's latest unfinished game of `challenge`, or else a new one."""
    for play in earlier:
        game = play.to_game()
        if challenge_of(game) == challenge and play.sets_best_score and not game.over:
            return play
    return BoardPlay.of(start_or_resume(challenge, None))


def _open_kept(name: str, make: Callable[..., Any]) -> Any:
    """Call `make` with a `keep` file, so that the widget resumes on the next visit.

    A visitor can't repair a damaged file, so it is left alone and the next number is used.
    """
    numbers = itertools.count(1)
    while True:
        path = database_path().parent / "first-page" / f"{name}-{next(numbers)}.json"
        try:
            return make(keep=path)
        except RecordError:
            if not path.exists():
                raise
