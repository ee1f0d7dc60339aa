"""A board's session: its present mode, the bot, and what opens over the tray."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Literal, TypeVar

from ...core import store
from ...core.acting import atomic, then_notify
from ...core.codes import CodeError
from ...core.errors import ConfigError, IllegalMoveError
from ...kit.intents import Refusal, Sender, Staleness, intent
from ...kit.keeping import Keeper, Problems
from ...kit.session import Session
from .. import challenge as challenges
from .. import presets
from ..actions import Action, Deal, parse_move
from ..bots import simple
from ..bots.master import Master, find_master
from ..challenge import Challenge, challenge_of
from ..config import FIELD_NAMES
from ..events import Event
from ..game import Game, game_from, sign, timed, timeline_of
from ..opening import parse_player
from ..playtest import parse_rating, parse_seconds
from ..puzzles.puzzle import Puzzle, next_puzzle, numbers_in
from ..saved.attempts import is_own, key_of, standing_of
from ..saved.daily import start_or_resume
from ..saved.played import GameKey, read_game
from ..timeline import Timeline
from . import games
from .autoplay import Autoplay, parse_speed
from .embedded import EmbeddedReview
from .games import BoardPlay
from .modes.mode import Mode
from .modes.own_game import OwnGameMode
from .modes.puzzle import PuzzleMode
from .modes.tutorial import TutorialMode
from .puzzles import describe_puzzles
from .result_card import describe_result
from .results import StoredResults
from .state import (
    BoardState,
    PlayState,
    RushOffer,
    describe_events,
    describe_today,
)
from .stored import TutorialOffer

ALWAYS_ALLOWED = (
    "stop_autoplay",
    "start_tutorial",
    "end_tutorial",
    "take_back",
    "look_up_today",
    "set_clock",
    "list_games",
    "open_played",
    "close_games",
    "close_replay",
)


MINUTES_PER_DAY = 24 * 60

Parsed = TypeVar("Parsed")


def _parse_or_refuse(parse: Callable[[object], Parsed], detail: object) -> Parsed:
    try:
        return parse(detail)
    except ConfigError:
        raise Refusal("illegal") from None


class BoardSession(Session[BoardState]):
    """The player's own game waits, untouched, while a puzzle or the tutorial is in front of it."""

    script = "rush"

    def __init__(self, game: Game, keeper: Keeper[BoardPlay] | None = None) -> None:
        super().__init__(keeper)
        self.master: Master | None = None
        """The user's own master, which may have learned other rules than the game's."""
        self.player = game.player
        """The name under which challenges are started."""
        self._problems = Problems(self.changed)
        report = partial(self._problems.report, "statistics")
        self.results = StoredResults(game, self.changed, self._on_other_scores, report)
        self.tutorial_offer = TutorialOffer(self.changed)
        self._autoplay: Autoplay | None = None
        self._staleness = Staleness()
        self._review = EmbeddedReview(self.changed)
        self._own = OwnGameMode(self, game, self.results, self._review)
        self.mode: Mode = self._own
        self._watched = game
        self._utc_offset = challenges.utc_offset()

    @property
    def game(self) -> Game:
        """The game that cells and the panel act on: an open puzzle's, or else the player's own."""
        return self.mode.game

    @property
    def own_game(self) -> Game:
        return self._own.game

    def open(self) -> None:
        self.start_keeping(self, self._problems)
        self.results.follow(self.own_game)
        self.results.puzzles.refresh()
        store.flush()
        self.tutorial_offer.look_up()
        self._begin()

    @atomic
    def _begin(self) -> None:
        super().open()
        self._own.follow(self.own_game)
        self._show_own_game()

    @atomic
    def close(self) -> None:
        self.stop_autoplay()
        self._review.close()
        self.mode.close()
        self._own.close()
        self.traits.announce()
        super().close()
        then_notify(lambda: store.flush(wait=True))

    def catch_up(self) -> None:
        if self._watched is self.own_game:
            self._own.catch_up()
            self.mode.catch_up()
        else:
            self.show_game(self.own_game)

    def replaced(self) -> None:
        self.stop_autoplay()

    @atomic
    def greet_widget(self) -> None:
        self._review.close()  # A reloaded VS Code knows only the widgets that were made since.
        self.results.refresh()
        super().greet_widget()

    def take_arguments(self, values: dict[str, Any]) -> None:
        super().take_arguments({"master": None} | values)

    def current_play(self) -> BoardPlay:
        return BoardPlay.of(self.own_game)

    def show_play(self, play: BoardPlay) -> None:
        self.show_game(play.to_game())

    # What Python may do

    @atomic
    def show_game(self, game: Game) -> None:
        """Make `game` the player's own, and show it."""
        self._own.follow(game)
        self.results.follow(game)
        self._show_own_game()

    @atomic
    def start(self, game: Game) -> None:
        """Show a new game. A challenge that may yet be handed in is put on offer.

        That is an unfinished one, or any that gives way to somebody else's game.
        """
        own = self.own_game
        if self._keeper and challenge_of(own) and is_own(own) and not (own.over and is_own(game)):
            self.replace_play(BoardPlay.of(game))
        else:
            self.show_game(game)

    @atomic
    def show_puzzle(self, puzzle: Puzzle) -> None:
        """Put `puzzle` in front of the player's own game."""
        log = self.results.puzzles
        self._enter(PuzzleMode(self, puzzle, self.game.config.tier_colors, self._own, log))
        log.refresh()

    @atomic
    def welcome(self) -> None:
        """Lead a newcomer into the tutorial, under the rules of Rush and of the puzzles.

        This does nothing for a player who has met the tutorial, or has played already.
        """
        own = self.own_game
        has_played = own.can_undo or self.earlier_plays() or self.results.puzzles.solved
        if self.tutorial_offer.is_open and not (has_played or own.can_redo or challenge_of(own)):
            self.show_game(Game(presets.RUSH))
            self._show_tutorial()

    @atomic
    def play(self, action: Action) -> tuple[Event, ...]:
        """Move or deal for a cell, if the mode allows that."""
        return self.mode.play(action)

    def new_game(self, seed: int | None = None) -> None:
        self.mode.new_game(seed)

    @atomic
    def autoplay(self, bot: simple.Bot, speed: float) -> None:
        if self.game.over:
            raise IllegalMoveError("a bot can't play: the game is over")
        game = self.mode.game_for_bot()
        autoplay = Autoplay(game, bot, speed, self.pacing, self._on_autoplay_end)
        self.stop_autoplay()
        self._autoplay = autoplay

    @atomic
    def stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None
        self.changed()

    # What a player may do

    def vet(self, kind: str, sender: Sender) -> None:
        if kind in ALWAYS_ALLOWED:
            return
        if self._staleness.is_stale(sender, moves_coins=kind == "move"):
            raise Refusal("stale")
        if not self.mode.allows(kind):
            raise Refusal("tutorial")
        if (
            kind == "deal"
            and self.is_last_deal()
            and not self._staleness.has_seen_the_coins(sender)
        ):
            raise Refusal("unwarned")  # The player hasn't seen that this deal ends the game.

    def is_last_deal(self) -> bool:
        """Whether a deal now would end the game."""
        return bool(self.state["full"]) or self.state["dealsLeft"] == 0

    @intent
    def on_move(self, source: int, target: int, seconds: float | None = None) -> None:
        with self._timed(seconds):
            self.mode.play_by_hand(parse_move(source, target))

    @intent
    def on_deal(self, seconds: float | None = None) -> None:
        with self._timed(seconds):
            self.mode.play_by_hand(Deal())

    @intent
    def on_undo(self, seconds: float | None = None) -> None:
        with self._timed(seconds):
            self.game.undo()
        self.stop_autoplay()

    @intent
    def on_redo(self, seconds: float | None = None) -> None:
        with self._timed(seconds):
            self.game.redo()

    def _timed(self, seconds: float | None) -> AbstractContextManager[None]:
        """Give a playtest the `seconds` that the view has measured before the action within."""
        return timed(self.game, seconds and _parse_or_refuse(parse_seconds, seconds))

    @intent
    def on_hint(self) -> None:
        self.mode.press_hint()

    @intent
    def on_new_game(self) -> None:
        self.new_game()

    @intent
    def on_choose_game(self, mode: games.Mode) -> None:
        self.start(games.of_mode(mode, self.game.config, self._start_challenge))

    @intent
    def on_open_code(self, code: str) -> None:
        try:
            self.start(games.from_code(code, self.game.config, self._start_challenge))
        except CodeError as error:
            self.changed(codeError=error.fault)

    @intent
    def on_review(self) -> None:
        if not self.game.over:
            raise IllegalMoveError("the board reviews only a finished game")
        self._review.open(game_from(standing_of(self.game)), self.master, self)

    @intent
    def on_look_up_today(self) -> None:
        self.results.refresh_today()

    @intent
    def on_set_clock(self, minutes: int) -> None:
        """Let days follow the player's clock, which is `minutes` ahead of UTC."""
        if abs(minutes) >= MINUTES_PER_DAY:
            raise Refusal("illegal")
        assumed, self._utc_offset = challenges.date_at(self._utc_offset), minutes
        challenges.set_utc_offset(minutes)
        if challenges.today() != assumed:  # The board's cell ran before any view could tell.
            given = self.own_game
            self.mode.correct_day(assumed)
            self.results.dailies.follow(self.own_game)
            if self._keeper and self.own_game is not given:
                self._keeper.forget_arguments()  # Tomorrow the cell really asks for that date.

    @intent
    def on_open_puzzle(self, which: Literal["daily", "first", "next"]) -> None:
        """Open today's puzzle, the first unsolved one, or the next unsolved one after this."""
        after = self.state.get("puzzle", {}).get("number") if which == "next" else None
        if which == "daily":
            self.show_puzzle(Puzzle.daily())
        else:
            self.show_puzzle(next_puzzle(after, self.results.puzzles.solved) or Puzzle.get(1))

    @intent
    def on_open_course_puzzle(self, puzzle: int) -> None:
        if puzzle not in numbers_in("course"):
            raise Refusal("illegal")
        self.show_puzzle(Puzzle.get(puzzle))

    @intent
    def on_close_puzzle(self) -> None:
        self._enter(self._own)

    @intent
    def on_list_games(self, page: int) -> None:
        self.results.my_games.open(page, self.game.config)

    @intent
    def on_close_games(self) -> None:
        self.results.my_games.close()
        self._review.close()

    @intent
    def on_open_played(self, identity: str, score: int) -> None:
        """Send the result of one game of the list, for copying."""
        self.results.my_games.open_game(self._listed(identity, score))

    @intent
    def on_sign_played(self, identity: str, score: int, player: str) -> None:
        """Put the player's name into a game of the list, and into later challenges."""
        key, self.player = (
            self._listed(identity, score),
            _parse_or_refuse(parse_player, player.strip()),
        )
        if key == key_of(self.own_game):
            sign(self.own_game, self.player)
        self.results.my_games.amend(key, partial(Timeline.with_player, player=self.player))

    @intent
    def on_rate_played(self, identity: str, score: int, rating: int | None) -> None:
        """Answer the question of a playtest in the list."""
        key, rating = self._listed(identity, score), _parse_or_refuse(parse_rating, rating)
        if key == key_of(self.own_game):
            self.on_rate(rating)
        self.results.my_games.amend(key, partial(Timeline.with_rating, rating=rating))

    @intent
    def on_show_played(self, identity: str, score: int, way: Literal["review", "replay"]) -> None:
        """Open a game of the list in place of the board, whose own game waits."""
        timeline = read_game(self._listed(identity, score))
        if not timeline:
            raise Refusal("illegal")
        self.stop_autoplay()
        if way == "review":
            self._review.open(game_from(timeline), self.master, self)
        else:
            self._review.open_replay(game_from(timeline), self)

    @intent
    def on_close_replay(self) -> None:
        self._review.close()

    @intent
    def on_delete_game(self, identity: str, score: int) -> None:
        self.results.my_games.delete(self._listed(identity, score))

    def _listed(self, identity: str, score: int) -> GameKey:
        page = self.results.my_games.page
        rows = page["games"] if page else []
        if not any((row["identity"], row["score"]) == (identity, score) for row in rows):
            raise Refusal("illegal")
        return GameKey(identity, score)

    @intent
    def on_sign(self, player: str) -> None:
        """Put the player's name into this game's code, and into those of later challenges."""
        if not is_own(self.game):
            raise Refusal("illegal")
        self.player = _parse_or_refuse(parse_player, player.strip())
        sign(self.game, self.player)

    @intent
    def on_rate(self, rating: int | None) -> None:
        """Answer a playtest's question, or with None take the answer back."""
        if not (is_own(self.own_game) and timeline_of(self.own_game).playtest):
            raise Refusal("illegal")
        self.own_game.rate(_parse_or_refuse(parse_rating, rating))

    @intent
    def on_autoplay(self, speed: float) -> None:
        try:
            speed = parse_speed(speed)
        except ValueError:
            raise Refusal("illegal") from None
        if self._autoplay:
            self._autoplay.speed = speed
        else:
            self.autoplay(self.choose_as_coach, speed)

    @intent
    def on_stop_autoplay(self) -> None:
        self.stop_autoplay()

    @intent
    def on_start_tutorial(self) -> None:
        self.tutorial_offer.answer()
        self._show_tutorial()

    @intent
    def on_end_tutorial(self) -> None:
        self.tutorial_offer.answer()
        if not self.mode.shows_game:
            self._present(self.mode.uncovered)

    def choose_as_coach(
        self, game: Game, moves_per_deal: int | None = None
    ) -> tuple[int, int] | None:
        """The move of the board's own master, or under other rules of the general one."""
        # Looked up for each move, since a slider may change the rules while the bot plays.
        return find_master(game.config, self.master)(game, moves_per_deal)

    def _start_challenge(self, challenge: Challenge) -> Game:
        return start_or_resume(challenge, self.player)

    # Changing modes, and following them

    def _show_own_game(self) -> None:
        game = self.own_game
        self._enter(self._own)
        events = game.opening_events if timeline_of(game).length == 0 else ()
        self.changed(events=describe_events(events, timeline_of(game).position))
        self._watched = game

    def _enter(self, mode: Mode) -> None:
        """Close whatever is in front of the player's own game, and show `mode`."""
        self.stop_autoplay()
        self._own.coach.forget()
        self._review.close()
        if self.mode.uncovered is not self._own:
            self.mode.close()
        self._present(mode)

    def _show_tutorial(self) -> None:
        self.stop_autoplay()
        self._present(TutorialMode(self, self.mode.uncovered, self.offer_after_tutorial))

    def _present(self, mode: Mode) -> None:
        if not self.mode.shows_game:
            self.tutorial_offer.answer()
        self.mode = mode
        self._staleness.change_scene(self.revision + 1)

    def animate(self, mode: Mode, events: tuple[Event, ...]) -> None:
        """Publish a change in `mode`. Its events are shown only if that is the present mode."""
        position = self.mode.position
        shown = describe_events(events, position) if mode is self.mode else []
        self.changed(events=self.news.get("events", []) + shown)
        if position.slots != self.state.get("slots"):
            self._staleness.note_coins_moved(self.revision + 1, self.sender)

    @atomic
    def _on_autoplay_end(self, autoplay: Autoplay, error: BaseException | None) -> None:
        if self._autoplay is autoplay:
            self.stop_autoplay()
            if error:
                self.show_error(error)

    def _on_other_scores(self) -> None:
        # Publish even if the board's state is the same: the panel lists the bests of all rules.
        self.changed(events=self.news.get("events", []))

    def describe(self) -> BoardState:
        return self.mode.describe(self._staleness.scene)

    def describe_play(self, game: Game) -> PlayState:
        """What stands around the tray of `game`. A mode adds the hint, and the daily's standing."""
        scores, daily = self.results.scores, self.results.dailies.game
        standing, date = standing_of(game), challenges.today()
        earlier_best = scores.best_of_others(game.config)
        is_daily_in_hand = daily is not None and daily.date == date and daily.is_first_try
        return PlayState(
            seed=str(game.seed),
            best=scores.best(game.config),
            setsBest=scores.counts(game),
            isBest=scores.counts(game) and game.over and scores.is_best(game.config),
            assists=sorted(standing.assists),
            canUndo=game.can_undo,
            canRedo=game.can_redo,
            hint=None,
            isThinking=False,
            isCoachPlaying=bool(self._autoplay and self._autoplay.bot == self.choose_as_coach),
            botSpeed=self._autoplay.speed if self._autoplay else None,
            offerTutorial=self.tutorial_offer.is_open,
            challenge=timeline_of(game).opening.title,
            player=game.player,
            utcOffset=self._utc_offset,
            daily=None,
            today=describe_today(self.results.dailies.today),
            puzzles=describe_puzzles(Puzzle.daily(date), str(date), self.results.puzzles),
            dailyLeavesPlay=self._own.is_under_way and not is_daily_in_hand,
            result=describe_result(standing, earlier_best, is_own(game)) if game.over else None,
            myGames=self.results.my_games.page,
            openedGame=self.results.my_games.opened,
            review=self._review.describe(),
            problems=self._problems.messages.copy(),
        )

    def offer_after_tutorial(self) -> RushOffer | None:
        """Other games to try, unless a challenge waits behind the tutorial."""
        if challenge_of(self.own_game) and not self.own_game.over:
            return None
        return RushOffer(
            threshold=presets.RUSH.merge_threshold,
            isInPlay=self.game.config.rules == presets.RUSH.rules,
            wouldLosePlay=self._own.is_under_way,
        )

    def read_traits(self) -> dict[str, Any]:
        position = timeline_of(self.game).position
        return {
            **super().read_traits(),
            **{name: getattr(position.config, name) for name in FIELD_NAMES},
            "score": position.score,
            "level": position.level,
            "over": position.over,
            "autoplaying": self._autoplay is not None,
            "master": self.master,
        }

    def write_traits(self, changes: dict[str, Any]) -> None:
        fields = {name: changes[name] for name in FIELD_NAMES if name in changes}
        try:
            self.game.config.replace(**fields)
        except ValueError as error:
            raise ValueError(f"{error} with configure()") from None
        self.game.configure(**fields)
        if changes.get("master", self.master) is not self.master:
            self.master = changes["master"]
            self._own.coach.forget()
        super().write_traits(changes)
