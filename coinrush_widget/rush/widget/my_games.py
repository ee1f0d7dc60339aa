"""My games: keeping a board's finished games, and the page of them that its view shows."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

from typing_extensions import TypedDict

from ...core import store
from ...core.acting import atomic
from ..config import GameConfig
from ..game import Game, terms_of
from ..medals import NOT_COMPARABLE, MedalName, medals_for
from ..presets import CLASSIC, RUSH
from ..saved import played
from ..saved.attempts import Attempt, attempt_of
from ..saved.played import GameKey, PlayedGame
from ..timeline import Timeline
from .result_card import ResultState, describe_result

GAMES_PER_PAGE = 20
GAMES_IN_CHART = 40


class ListedGame(TypedDict):
    identity: str
    score: int
    endedAt: Annotated[str, "An ISO time, or only a date."]
    title: Annotated[str | None, "Null if not a challenge."]
    day: Annotated[str | None, "The date of a daily challenge."]
    mode: Annotated[Literal["rush", "endless", "own"], "The rules, which name an untitled game."]
    medal: MedalName | None
    hadHelp: bool
    isDaysResult: bool


class GamesPage(TypedDict):
    games: Annotated[list[ListedGame], "The latest first."]
    page: Annotated[int, "Counted from 0."]
    pages: int
    total: int
    progress: Annotated[
        list[tuple[int, bool]],
        "The score of each recent game under the present rules, oldest first, and if it had help.",
    ]


class OpenedGame(TypedDict):
    identity: str
    score: int
    result: ResultState


class MyGames:
    """Reads and writes go through the store's queue, so a page follows the writes before it."""

    def __init__(self, on_change: Callable[[], None], report: store.Report) -> None:
        self.page: GamesPage | None = None
        self.opened: OpenedGame | None = None
        self._opened: tuple[GameKey, Timeline] | None = None
        self._on_change = on_change
        self._report = report
        self._wanted: tuple[int, GameConfig] | None = None
        self._kept: Attempt | None = None

    def update(self, game: Game) -> None:
        """Store the result of the board's game, if that is new, or newly signed or rated."""
        attempt, before = attempt_of(game), self._kept
        is_kept = attempt.is_by_hand and terms_of(game).sets_best_score
        if attempt.result and attempt.ended_at and is_kept and attempt != before:
            # A copy that is merely resumed must not take the name or rating off the stored one.
            is_changed = before is not None and before.identity == attempt.identity
            row = attempt.identity, attempt.ended_at, attempt.result
            write = partial(played.keep_game, *row, replaces=is_changed)
            key = GameKey(attempt.identity, attempt.result.position.score)
            store.enqueue((key, is_changed), write, self._report)
            self._kept = attempt
            self._refresh()

    def open(self, page: int, config: GameConfig) -> None:
        self._wanted = page, config
        self._refresh()

    def open_game(self, key: GameKey) -> None:
        """Read one game whole, so that its result can be copied."""
        with suppress(store.StoreError):  # A damaged game can still be deleted.
            if game := played.read_game(key):
                self._show_opened(key, game)

    def amend(self, key: GameKey, change: Callable[[Timeline], Timeline]) -> None:
        """Change a stored game. The opened one shows that at once, as a copy may be waiting."""
        store.enqueue(object(), partial(played.amend_game, key, change), self._report)
        if self._opened and self._opened[0] == key:
            self._show_opened(key, change(self._opened[1]))

    def _show_opened(self, key: GameKey, game: Timeline) -> None:
        result = describe_result(game, 0, can_sign=True)
        self._opened = key, game
        self.opened = OpenedGame(identity=key.identity, score=key.score, result=result)
        self._on_change()

    def close(self) -> None:
        self._wanted = self.page = self._opened = self.opened = None

    def delete(self, key: GameKey) -> None:
        store.enqueue((key, "delete"), partial(played.delete_game, key), self._report)
        self._refresh()

    def _refresh(self) -> None:
        if self._wanted:
            # A key of its own puts the read behind all that is queued.
            store.enqueue(object(), partial(self._read, self._wanted), self._report)

    def _read(self, wanted: tuple[int, GameConfig]) -> None:
        if wanted is self._wanted:
            self._show(wanted, read_page(*wanted))

    @atomic
    def _show(self, wanted: tuple[int, GameConfig], page: GamesPage) -> None:
        if wanted is self._wanted:
            self.page = page
            self._on_change()


def read_page(page: int, config: GameConfig) -> GamesPage:
    """That page of games, or the nearest one, and the progress under the rules of `config`."""
    total = played.count_games()
    pages = max(1, -(-total // GAMES_PER_PAGE))
    page = max(0, min(page, pages - 1))
    games = played.read_latest(GAMES_PER_PAGE, skip=page * GAMES_PER_PAGE)
    recent = played.read_latest(GAMES_IN_CHART, config=config)
    return GamesPage(
        games=[_describe(game) for game in games],
        page=page,
        pages=pages,
        total=total,
        progress=[(game.key.score, bool(game.assists)) for game in reversed(recent)],
    )


def _describe(game: PlayedGame) -> ListedGame:
    medals = () if game.assists & NOT_COMPARABLE else medals_for(game.config, game.key.score)
    won = [medal.name for medal in medals if medal.is_won]
    day, rules = game.day, game.config.rules
    return ListedGame(
        identity=game.key.identity,
        score=game.key.score,
        endedAt=game.ended_at,
        title=game.title,
        day=str(day) if day else None,
        mode="rush" if rules == RUSH.rules else "endless" if rules == CLASSIC.rules else "own",
        medal=won[-1] if won else None,
        hadHelp=bool(game.assists),
        isDaysResult=game.is_days_result,
    )
