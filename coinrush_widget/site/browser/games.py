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
from ...rush.daily import start_or_resume
from ...rush.widget.games import BoardPlay

_shown: list[Any] = []


def show(game: str, language: str, code: str | None = None) -> Any:
    """`code` is a challenge for the board. If it is a bad one, this raises `RecordError`."""
    if game == "tour":
        widget = games.CityTour(profile="Player", language=language)
    elif code is not None:
        widget = _board_for(Challenge.from_code(code), language)
    else:
        kind = {"rush": "CoinRush", "sliders": "Playground", "lens": "LensHunt"}[game]
        widget = _kept(game, partial(getattr(games, kind), language=language))
    _shown.append(widget)
    return widget


def speak(language: str) -> None:
    for widget in _shown:
        widget.language = language


def _board_for(challenge: Challenge, language: str) -> Any:
    """A link always leads to its challenge, even if the visitor went on to another game."""
    name = f"challenge-{hashlib.sha256(challenge.to_code().encode()).hexdigest()[:16]}"
    board = _kept(name, partial(games.CoinRush, challenge, language=language))
    if challenge_of(board.game) != challenge:
        board.session.replace_play(BoardPlay.of(start_or_resume(challenge, None)))
    return board


def _kept(name: str, make: Callable[..., Any]) -> Any:
    """A visitor can't mend or move a file that won't open, so it is left, and the next is used."""
    numbers = itertools.count(1)
    while True:
        path = database_path().parent / "first-page" / f"{name}-{next(numbers)}.json"
        try:
            return make(keep=path)
        except RecordError:
            if not path.exists():
                raise
