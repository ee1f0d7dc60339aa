"""The player's own game: the one that is saved and scored, and waits behind the other modes."""

import datetime
from collections.abc import Callable

from ....core.acting import atomic
from ....core.errors import IllegalMoveError
from ....core.listeners import Follower
from ...actions import Action
from ...bots import hints
from ...bots.master import find_master
from ...bots.table import AnyBot, is_master, parse_bot, under_rules
from ...challenge import Challenge
from ...events import Event
from ...game import Game, take_action, timeline_of
from ...saved.attempts import note_played_by_hand
from ...saved.daily import date_of, start_or_resume
from .. import games
from ..coach import Coach
from ..embedded import EmbeddedReview
from ..results import StoredResults
from ..state import BoardState, describe_hint, describe_position
from .mode import Board, Mode


def _check_hint_is_possible(game: Game) -> None:
    if game.over:
        raise IllegalMoveError("there is no hint: the game is over")


class OwnGameMode(Mode):
    """Lasts as long as its board, and follows one game after another."""

    def __init__(
        self, board: Board, game: Game, results: StoredResults, review: EmbeddedReview
    ) -> None:
        self.game = game
        self.coach = Coach(board.changed)
        self._board = board
        self._results = results
        self._review = review
        self._unsubscribe: Callable[[], None] = lambda: None

    @property
    def is_under_way(self) -> bool:
        """Whether a new game would take the place of unfinished play."""
        return (self.game.can_undo or self.game.can_redo) and not self.game.over

    def follow(self, game: Game) -> None:
        """Make `game` the player's own."""
        self.game = game
        self.coach.forget()
        self._unsubscribe()
        self._unsubscribe = game.subscribe(Follower(self._on_events))

    def play(self, action: Action) -> tuple[Event, ...]:
        return take_action(self.game, action)

    def play_by_hand(self, action: Action) -> None:
        note_played_by_hand(self.game)
        self.play(action)

    def new_game(self, seed: int | None) -> None:
        self._board.start(games.again(self.game, seed, self._board.player))

    def correct_day(self, assumed: datetime.date) -> None:
        game = self.game
        if date_of(game) == assumed and not (game.can_undo or game.can_redo):
            daily = games.in_colors_of(game.config, Challenge.daily())
            self._board.show_game(start_or_resume(daily, game.player))

    def hint(self, bot: AnyBot) -> tuple[int, int] | None:
        game = self.game.copy()
        _check_hint_is_possible(game)
        if bot == parse_bot("master"):
            bot = parse_bot(find_master(game.config, self._board.master))
        hint = hints.hint_of(under_rules(bot, game.config), game, self.coach.sequel)
        self._show_hint(game, hint, "master" if is_master(bot) else bot.name)
        return hint.move

    @atomic
    def _show_hint(self, asked_about: Game, hint: hints.Hint, bot: str) -> None:
        if self.position is timeline_of(asked_about).position:
            self.coach.show(self.game, hint, bot)

    def press_hint(self) -> None:
        _check_hint_is_possible(self.game)
        self.coach.ask(self.game, find_master(self.game.config, self._board.master))

    def describe(self, scene: int) -> BoardState:
        state, coach = describe_position(self.position, scene), self.coach
        play = state["play"] = self._board.describe_play(self.game)
        play["hint"] = describe_hint(coach.hint, coach.bot) if coach.hint else None
        play["isThinking"] = coach.is_thinking
        if playtest := timeline_of(self.game).playtest:
            play["playtest"] = "timed" if playtest.times or playtest.carried else "untimed"
        if daily := self._results.dailies.game:
            play["daily"] = "practice" if daily.is_practice else "counts"
        return state

    def catch_up(self) -> None:
        self._on_events(())

    def close(self) -> None:
        self.coach.close()
        self._unsubscribe()

    def _on_events(self, events: tuple[Event, ...]) -> None:
        self.coach.follow(self.game)
        self._results.update(self.game)
        if not self.game.over:
            self._review.close()
        self._board.animate(self, events)
