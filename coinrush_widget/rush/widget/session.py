"""A board's session: its game, the tutorial, a puzzle, hints, the bot and an open review."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from ...core import store
from ...core.acting import atomic, then_notify
from ...core.codes import CodeError
from ...core.errors import ConfigError, IllegalMoveError
from ...core.listeners import Follower
from ...kit.intents import Refusal, Sender, Staleness, intent
from ...kit.keeping import Keeper, Problems
from ...kit.session import Session
from .. import challenge as challenges
from .. import presets
from ..actions import Action, Deal, parse_move
from ..bots import hints, simple
from ..bots.master import Master, find_master
from ..bots.table import AnyBot, is_master, parse_bot, under_rules
from ..challenge import Challenge, challenge_of
from ..config import FIELD_NAMES
from ..events import Event
from ..game import Game
from ..puzzles.play import PuzzlePlay
from ..puzzles.puzzle import Puzzle, next_puzzle
from ..saved.attempts import is_own, note_played_by_hand, standing_of
from ..saved.daily import start_or_resume
from ..saved.played import GameKey, read_game
from ..tutorial import Tutorial
from . import games
from .autoplay import Autoplay, parse_speed
from .coach import Coach
from .embedded import EmbeddedReview
from .games import BoardPlay
from .my_games import MyGames
from .puzzles import PuzzleLog, describe_puzzle, describe_puzzles
from .state import (
    BoardState,
    PlayState,
    RushOffer,
    describe_events,
    describe_hint,
    describe_position,
    describe_result,
    describe_today,
    describe_tutorial,
)
from .stored import BestScores, DailyResults, TutorialOffer


def _check_hint_is_possible(game: Game) -> None:
    if game.over:
        raise IllegalMoveError("there is no hint: the game is over")


ALWAYS_ALLOWED = (
    "stop_autoplay",
    "start_tutorial",
    "end_tutorial",
    "take_back",
    "look_up_today",
    "list_games",
    "close_games",
    "close_replay",
)
IN_THE_TUTORIAL = ("move", "deal", "choose_game", "open_puzzle")


class BoardSession(Session[BoardState]):
    """The player's own game waits, untouched, while a puzzle or the tutorial is in front of it."""

    script = "rush"

    def __init__(self, game: Game, keeper: Keeper[BoardPlay] | None = None) -> None:
        super().__init__(keeper)
        self.own_game = game
        self.puzzle: PuzzlePlay | None = None
        self.master: Master | None = None
        """The user's own master, which may have learned other rules than the game's."""
        self.tutorial: Tutorial | None = None
        self._problems = Problems(self.changed)
        report = partial(self._problems.report, "statistics")
        self.scores = BestScores(game, self._on_other_scores, report)
        self.tutorial_offer = TutorialOffer(self.changed)
        self._player = game.player
        self._dailies = DailyResults(self.changed, report)
        self._my_games = MyGames(self.changed, report)
        self._puzzle_log = PuzzleLog(self.changed, report)
        self._autoplay: Autoplay | None = None
        self._coach = Coach(self.changed)
        self._staleness = Staleness()
        self._review = EmbeddedReview(self.changed)
        self._watched = game
        self._unsubscribe: Callable[[], None] = lambda: None
        self._unsubscribe_puzzle: Callable[[], None] = lambda: None

    @property
    def game(self) -> Game:
        """The game that cells and the panel act on: an open puzzle's, or else the player's own."""
        return self.puzzle.game if self.puzzle else self.own_game

    def open(self) -> None:
        self.start_keeping(self, self._problems)
        self.scores.follow(self.own_game)
        self._dailies.follow(self.own_game)
        self._my_games.update(self.own_game)
        self._puzzle_log.refresh()
        store.flush()
        self.tutorial_offer.look_up()
        self._begin()

    @atomic
    def _begin(self) -> None:
        super().open()
        self._watch_game()

    @atomic
    def close(self) -> None:
        self.stop_autoplay()
        self._coach.close()
        self._review.close()
        self._unsubscribe()
        self._unsubscribe_puzzle()
        self.traits.announce()
        super().close()
        then_notify(lambda: store.flush(wait=True))

    def catch_up(self) -> None:
        if self._watched is self.own_game:
            self._on_events(())
            self._on_puzzle_events(())
        else:
            self.show_game(self.own_game)

    def replaced(self) -> None:
        self.stop_autoplay()

    def current_play(self) -> BoardPlay:
        return BoardPlay.of(self.own_game)

    def show_play(self, play: BoardPlay) -> None:
        self.show_game(play.to_game())

    def serving_master(self) -> Master | None:
        """The master for the present rules: the user's own, or else the shipped one, if any."""
        return find_master(self.game.config, self.master)

    # What Python may do

    @atomic
    def show_game(self, game: Game) -> None:
        self.stop_autoplay()
        self.own_game, self.tutorial = game, None
        self.show_puzzle(None)
        self.scores.follow(game)
        self._dailies.follow(game)
        self._my_games.close()
        self._my_games.update(game)
        self._watch_game()

    @atomic
    def show_puzzle(self, puzzle: Puzzle | None) -> None:
        """Put `puzzle` in front of the player's own game or, for None, go back to that game."""
        self.stop_autoplay()
        self._coach.forget()
        self._review.close()
        self._unsubscribe_puzzle()
        colors, self.puzzle, self.tutorial = self.game.config.tier_colors, None, None
        if puzzle:
            note = partial(self._puzzle_log.add, on_stored=self._dailies.read)
            self.puzzle = PuzzlePlay(puzzle, colors, note)
            self._unsubscribe_puzzle = self.game.subscribe(Follower(self._on_puzzle_events))
            self._puzzle_log.refresh()
        self._staleness.change_scene(self.revision + 1)

    @atomic
    def play(self, action: Action) -> tuple[Event, ...]:
        """Move or deal in the game, if an open puzzle allows that."""
        if self.puzzle:
            self.puzzle.check(action)
        return self.game.play(action)

    def new_game(self, seed: int | None = None) -> None:
        if self.puzzle and seed is None:
            atomic(self.puzzle.start_over)()
        else:
            self._start(games.again(self.own_game, seed, self._player))

    @atomic
    def hint_at_puzzle(self, puzzle: PuzzlePlay) -> tuple[int, int] | None:
        """Show the puzzle's next hint, and return the move once a hint has given all of it."""
        step, move = puzzle.give_hint()
        self.changed()
        return move if step == "move" else None

    def hint(self, bot: AnyBot) -> hints.Hint:
        """Wait for the hint of `bot`, which thinks without the lock, and show it."""
        game = self.game.copy()
        _check_hint_is_possible(game)
        hint = hints.hint_of(under_rules(bot, game.config), game, self._coach.sequel)
        self._show_hint(game, hint, "master" if is_master(bot) else bot.name)
        return hint

    @atomic
    def _show_hint(self, asked_about: Game, hint: hints.Hint, bot: str) -> None:
        if self.game.timeline.position is asked_about.timeline.position:
            self._coach.show(self.game, hint, bot)

    @atomic
    def autoplay(self, bot: simple.Bot, speed: float) -> None:
        if self.game.over:
            raise IllegalMoveError("a bot can't play: the game is over")
        if self.puzzle:
            raise IllegalMoveError("a bot can't play a puzzle on the board; use puzzle.start()")
        autoplay = Autoplay(self.game, bot, speed, self.pacing, self._on_autoplay_end)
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
        if self.tutorial and kind not in IN_THE_TUTORIAL:
            raise Refusal("lesson")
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
    def on_move(self, source: int, target: int) -> None:
        self._play(parse_move(source, target))

    @intent
    def on_deal(self) -> None:
        self._play(Deal())

    @intent
    def on_undo(self) -> None:
        self.game.undo()
        self.stop_autoplay()

    @intent
    def on_redo(self) -> None:
        self.game.redo()

    @intent
    def on_hint(self) -> None:
        _check_hint_is_possible(self.game)
        if self.puzzle:
            self.hint_at_puzzle(self.puzzle)
        elif master := self.serving_master():
            self._coach.ask(self.game, master)
        else:
            self.hint(parse_bot("tidy"))

    @intent
    def on_new_game(self) -> None:
        self.new_game()

    @intent
    def on_choose_game(self, mode: games.Mode) -> None:
        self._start(games.of_mode(mode, self.game.config, self._start_challenge))

    @intent
    def on_open_code(self, code: str) -> None:
        try:
            self._start(games.from_code(code, self.game.config, self._start_challenge))
        except CodeError as error:
            self.changed(codeError=error.fault)

    @intent
    def on_review(self) -> None:
        if not self.game.over:
            raise IllegalMoveError("the board reviews only a finished game")
        self._review.open(Game.from_timeline(standing_of(self.game)), self.master, self)

    @intent
    def on_look_up_today(self) -> None:
        self._dailies.refresh()
        self._puzzle_log.refresh()

    @intent
    def on_open_puzzle(self, which: Literal["daily", "first", "next"]) -> None:
        """Open today's puzzle, the first unsolved one, or the next unsolved one after this."""
        after = self.puzzle.puzzle.number if self.puzzle and which == "next" else None
        if which == "daily":
            self.show_puzzle(Puzzle.daily())
        else:
            self.show_puzzle(next_puzzle(after, self._puzzle_log.solved) or Puzzle.get(1))

    @intent
    def on_close_puzzle(self) -> None:
        self.show_puzzle(None)

    @intent
    def on_list_games(self, page: int) -> None:
        self._my_games.open(page, self.game.config)

    @intent
    def on_close_games(self) -> None:
        self._my_games.close()
        self._review.close()

    @intent
    def on_show_played(self, identity: str, score: int, way: Literal["review", "replay"]) -> None:
        """Open a game of the list in place of the board, whose own game waits."""
        timeline = read_game(self._listed(identity, score))
        if not timeline:
            raise Refusal("illegal")
        self.stop_autoplay()
        if way == "review":
            self._review.open(Game.from_timeline(timeline), self.master, self)
        else:
            self._review.open_replay(Game.from_timeline(timeline), self)

    @intent
    def on_close_replay(self) -> None:
        self._review.close()

    @intent
    def on_delete_game(self, identity: str, score: int) -> None:
        self._my_games.delete(self._listed(identity, score))

    def _listed(self, identity: str, score: int) -> GameKey:
        rows = self._my_games.page["games"] if self._my_games.page else []
        if not any((row["identity"], row["score"]) == (identity, score) for row in rows):
            raise Refusal("illegal")
        return GameKey(identity, score)

    @intent
    def on_sign(self, player: str) -> None:
        """Put the player's name into this game's code, and into those of later challenges."""
        if not is_own(self.game):
            raise Refusal("illegal")
        try:
            self.game.sign(player.strip())
        except ConfigError:
            raise Refusal("illegal") from None
        self._player = self.game.player

    @intent
    def on_autoplay(self, speed: float) -> None:
        try:
            speed = parse_speed(speed)
        except ValueError:
            raise Refusal("illegal") from None
        if self._autoplay:
            self._autoplay.speed = speed
        else:
            self.autoplay(self._choose_as_coach, speed)

    @intent
    def on_stop_autoplay(self) -> None:
        self.stop_autoplay()

    @intent
    def on_start_tutorial(self) -> None:
        self.stop_autoplay()
        self.tutorial_offer.answer()
        self.tutorial = Tutorial(self.game.config.tier_colors)
        self._staleness.change_scene(self.revision + 1)

    @intent
    def on_end_tutorial(self) -> None:
        self.tutorial_offer.answer()
        if self.tutorial:
            self.tutorial = None
            self._staleness.change_scene(self.revision + 1)

    def _choose_as_coach(self, game: Game) -> tuple[int, int] | None:
        # Looked up for each move, since a slider may change the rules while the bot plays.
        return (find_master(game.config, self.master) or simple.tidy)(game)

    @atomic
    def _start(self, game: Game) -> None:
        """Show a new game. An unfinished challenge is put on offer, as it may be handed in."""
        own = self.own_game
        if self._keeper and challenge_of(own) and is_own(own) and not own.over:
            self.replace_play(BoardPlay.of(game))
        else:
            self.show_game(game)

    def _start_challenge(self, challenge: Challenge) -> Game:
        return start_or_resume(challenge, self._player)

    def _play(self, action: Action) -> None:
        if not self.tutorial:
            note_played_by_hand(self.game)
            self.play(action)
        elif action == self.tutorial.expected:
            self._animate(self.tutorial.play(action))
        else:
            raise Refusal("lesson")

    # Following the game

    def _watch_game(self) -> None:
        self._coach.forget()
        self._review.close()
        self._unsubscribe()
        self._unsubscribe = self.own_game.subscribe(Follower(self._on_events))
        self._staleness.change_scene(self.revision + 1)
        is_new = self.game.timeline.length == 0
        events = self.game.opening_events if is_new else ()
        self.changed(events=describe_events(events, self.game.timeline.position))
        self._watched = self.own_game

    def _on_events(self, events: tuple[Event, ...]) -> None:
        self._coach.follow(self.game)
        self.scores.update()
        self._dailies.update()
        self._my_games.update(self.own_game)
        if not self.game.over:
            self._review.close()
        self._animate(() if self.tutorial or self.puzzle else events)

    def _on_puzzle_events(self, events: tuple[Event, ...]) -> None:
        if self.puzzle:
            self.puzzle.follow()
            self._animate(() if self.tutorial else events)

    def _animate(self, events: tuple[Event, ...]) -> None:
        position = (self.tutorial or self.game).timeline.position
        self.changed(events=self.news.get("events", []) + describe_events(events, position))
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
        scene = self._staleness.scene
        if self.tutorial:
            offer = self.offer_after_tutorial()
            return describe_tutorial(self.tutorial, scene, offer, self.game.config)
        game, position, coach = self.game, self.game.timeline.position, self._coach
        daily, earlier_best = self._dailies.game, self.scores.best_of_others(game.config)
        standing, date = standing_of(game), challenges.today()
        is_daily_in_hand = daily is not None and daily.date == date and daily.is_first_try
        daily = None if self.puzzle else daily
        play = PlayState(
            seed=str(game.seed),
            best=self.scores.best(game.config),
            setsBest=self.scores.counts(game),
            isBest=self.scores.counts(game) and game.over and self.scores.is_best(game.config),
            assists=sorted(standing.assists),
            canUndo=game.can_undo,
            canRedo=game.can_redo,
            coach="master" if self.serving_master() else "tidy",
            hint=describe_hint(coach.hint, coach.bot) if coach.hint else None,
            isThinking=coach.is_thinking,
            isCoachPlaying=bool(self._autoplay and self._autoplay.bot == self._choose_as_coach),
            botSpeed=self._autoplay.speed if self._autoplay else None,
            offerTutorial=self.tutorial_offer.is_open,
            challenge=game.timeline.opening.title,
            player=game.player,
            daily=None if daily is None else "practice" if daily.is_practice else "counts",
            today=describe_today(self._dailies.today),
            puzzles=describe_puzzles(Puzzle.daily(date), str(date), self._puzzle_log),
            dailyLeavesPlay=self._is_under_way() and not is_daily_in_hand,
            result=describe_result(standing, earlier_best, is_own(game)) if game.over else None,
            myGames=self._my_games.page,
            review=self._review.describe(),
            problems=self._problems.messages.copy(),
        )
        state = describe_position(self.puzzle.position if self.puzzle else position, scene)
        state["play"] = play
        if self.puzzle:
            state["puzzle"] = describe_puzzle(self.puzzle, self._puzzle_log)
        return state

    def offer_after_tutorial(self) -> RushOffer | None:
        """Other games to try, unless a challenge waits behind the tutorial."""
        if challenge_of(self.own_game) and not self.own_game.over:
            return None
        return RushOffer(moves=presets.RUSH.move_limit or 0, wouldLosePlay=self._is_under_way())

    def _is_under_way(self) -> bool:
        own = self.own_game
        return (own.can_undo or own.can_redo) and not own.over

    def read_traits(self) -> dict[str, Any]:
        position = self.game.timeline.position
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
            self._coach.forget()
        super().write_traits(changes)
