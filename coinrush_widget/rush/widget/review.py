"""The Review widget: looking through a game's turns, and trying one again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict, Unpack

from ...core.acting import atomic
from ...core.checks import short_repr, whole_number
from ...core.errors import IllegalMoveError
from ...core.jobs import JobRunner
from ...core.rng import MAX_SEED
from ...extras import why_no_lab
from ...kit.backports import reference_to, widget_trait
from ...kit.intents import intent
from ...kit.session import Session
from ...kit.widget import GameWidget, ViewOptions
from ..actions import Deal, Line, Move, parse_move
from ..bots.master import Master
from ..events import Event
from ..game import Game, note_assist, timeline_of
from ..history import after, turns_of
from ..position import Position
from ..review.findings import (
    MISTAKE_GRADES,
    AttemptRating,
    Findings,
    judge_attempt,
    review_game,
    sketch_attempt,
    sketch_game,
)
from ..review.judge import parse_judge
from .lab_process import LAB_PROCESS
from .state import BareState, BoardState, describe_events, describe_position, with_still_picture

LineName = Literal["played", "better"]


class PlayedTurn(TypedDict):
    deal: int
    moves: list[tuple[int, int]]


class ReviewAssets(TypedDict):
    turns: list[PlayedTurn]
    findings: Annotated[Findings | None, "Null at first. The lab's replace a sketch's."]


class AttemptState(TypedDict):
    moves: list[tuple[int, int]]
    movesLeft: int | None
    isHandedIn: bool
    outcome: AttemptRating | None


class ReviewState(TypedDict):
    tray: Annotated[str, "The widget that draws the coins."]
    turn: Annotated[int, "An index into the turns."]
    line: LineName
    step: Annotated[int, "How many of the line's moves have been made."]
    score: int
    showsNextDeal: Annotated[bool, "If so, a turn's luck is that of the deal which it reveals."]
    attempt: AttemptState | None
    isReady: Annotated[bool, "There are findings."]
    isWorking: Annotated[bool, "Better findings are still to come."]
    canLeave: Annotated[bool, "It was opened from a board, to which it can go back."]
    failure: str | None


class TraySession(Session[BoardState]):
    script = "rush"

    def __init__(self, position: Position, on_move: Callable[[Move], None]) -> None:
        super().__init__()
        self.position = position
        self._bare = BareState(arrows=[], firstNumber=1, tone="played", canPlay=False)
        self._scene = 0
        self._on_move = on_move

    def show(self, position: Position, bare: BareState, events: Iterable[Event] | None) -> None:
        """Without the `events` that led to it, the tray cuts to the position."""
        self.position, self._bare = position, bare
        self._scene += events is None
        self.changed(events=describe_events(events or (), position))

    @intent
    def on_move(self, source: int, target: int) -> None:
        self._on_move(parse_move(source, target))

    def describe(self) -> BoardState:
        state = describe_position(self.position, self._scene)
        state["bare"] = self._bare
        return state


MOST_ARROWS = 5


@dataclass
class _Retry:
    moves: Line = ()
    is_handed_in: bool = False
    outcome: AttemptRating | None = None


class ReviewSession(Session[ReviewState]):
    script = "review"
    assets: ReviewAssets

    def __init__(self, game: Game, seed: int, master: Master) -> None:
        super().__init__()
        self._game, self._seed, self._master = game.copy(), seed, master
        self._turns = list(turns_of(timeline_of(game)))
        self._turn, self._step = 0, 0
        self._line: LineName = "played"
        self._retry: _Retry | None = None
        self._has_looked_around = False
        self._failure: str | None = None
        self._sketching, self._reviewing, self._comparing = runners = [
            JobRunner(self.changed) for _ in range(3)
        ]
        for runner in runners:
            self.until_closed(runner.close)
        self.on_back: Callable[[], None] | None = None
        self.tray = TraySession(self._turns[0].start.position, self._try_move)
        self.tray_id = ""
        turns = [PlayedTurn(deal=it.deal, moves=list(it.moves)) for it in self._turns]
        self.assets = ReviewAssets(turns=turns, findings=None)

    @atomic
    def open(self) -> None:
        super().open()
        self.tray.take_look_from(self)
        self._draw(None)
        # The lab takes seconds to start, and far longer to compile, so a sketch is shown first.
        self._sketching.start(
            partial(sketch_game, self._game, self._seed, self._master),
            on_progress=self._take_findings,
            on_result=self._take_findings,
            on_error=self._fail,
        )
        if not why_no_lab():
            self._reviewing.start(
                partial(review_game, self._game, self._seed, self._master),
                on_result=self._take_findings,
                on_error=self._fail,
                process=LAB_PROCESS,
            )
        self.changed()

    # What a player may do

    @intent
    def on_show(self, turn: int, line: LineName, step: int) -> None:
        """Show `turn` after `step` moves of `line`. Single steps are animated."""
        turn = whole_number("turn", turn, 0, len(self._turns) - 1, IllegalMoveError)
        moves = self._moves(turn, line)
        step = whole_number("step", step, 0, len(moves), IllegalMoveError)
        here = None if self._retry else (self._turn, self._line, self._step)
        start, events = self._turns[turn].start, None
        if here == (turn, line, step - 1):
            _, events = after(start, moves[: step - 1]).play(Move(*moves[step - 1]))
        elif here == (turn, "played" if line == "better" else "better", 0) and step == 0:
            events = ()
        elif turn > 0 and step == 0 and not self._turns[turn].has_change:
            earlier = self._turns[turn - 1]
            if here == (turn - 1, "played", len(earlier.moves)):
                _, events = earlier.end.play(Deal())
        self._turn, self._line, self._step, self._retry = turn, line, step, None
        self._has_looked_around = True
        self._draw(events)

    @intent
    def on_try_again(self) -> None:
        if self.assets["findings"] is None:
            raise IllegalMoveError("the game has not been reviewed yet")
        self._retry, self._has_looked_around = _Retry(), True
        self._draw(None)

    @intent
    def on_undo(self) -> None:
        self._retry = _Retry(self._open_retry().moves[:-1])
        self._draw(None)

    @intent
    def on_hand_in(self) -> None:
        retry, findings = self._open_retry(), self.assets["findings"]
        assert findings
        has_better = findings["turns"][self._turn]["better"] is not None
        best = self._moves(self._turn, "better" if has_better else "played")
        retry.is_handed_in, self._failure = True, None
        is_full = findings["stage"] == "full"
        job: Callable[..., object] = judge_attempt if is_full else sketch_attempt
        self._comparing.start(
            partial(job, self._game, self._seed, self._master, self._turn, retry.moves, best),
            on_result=partial(setattr, retry, "outcome"),
            on_error=self._fail,
            process=LAB_PROCESS if is_full else None,
        )
        self._draw(None)  # A new scene clears the tray's messages.

    @intent
    def on_leave(self) -> None:
        if self.on_back:
            self.on_back()

    def _try_move(self, move: Move) -> None:
        retry = self._open_retry()
        _, events = after(self._turns[self._turn].start, retry.moves).play(move)
        retry.moves += ((move.source, move.target),)
        self._draw(events)

    def _open_retry(self) -> _Retry:
        if self._retry is None or self._retry.is_handed_in:
            raise IllegalMoveError("no turn is being tried again")
        return self._retry

    # Jobs

    def _fail(self, failure: str) -> None:
        self._failure = failure

    def _take_findings(self, findings: Findings) -> None:
        """Show newer findings. A player who has begun to look around stays in that turn."""
        if findings["stage"] == "full":
            self._sketching.cancel()
        shown_moves = self._moves(self._turn, self._line)
        self.assets = ReviewAssets(turns=self.assets["turns"], findings=findings)
        better = findings["turns"][self._turn]["better"]
        if not self._has_looked_around:
            costs = [(it["grade"] in MISTAKE_GRADES, it["missed"]) for it in findings["turns"]]
            self._turn = costs.index(max(costs))
            self._draw(None)
        elif self._line == "better" and better != list(shown_moves):
            self._line, self._step = "played" if better is None else "better", 0
            self._draw(None)

    # Showing

    def _moves(self, turn: int, line: LineName) -> Line:
        if line == "played":
            return self._turns[turn].moves
        findings = self.assets["findings"]
        if findings is None or (better := findings["turns"][turn]["better"]) is None:
            raise IllegalMoveError("that turn has no better line")
        return tuple(better)

    def _draw(self, events: Iterable[Event] | None) -> None:
        retry, moves = self._retry, self._moves(self._turn, self._line)
        made = retry.moves if retry else moves[: self._step]
        bare = BareState(
            arrows=[] if retry else list(moves[self._step :][:MOST_ARROWS]),
            firstNumber=self._step + 1,
            tone=self._line,
            canPlay=retry is not None and not retry.is_handed_in,
        )
        self.tray.show(after(self._turns[self._turn].start, made).position, bare, events)
        self.changed()

    def describe(self) -> ReviewState:
        retry, position = self._retry, self.tray.position
        attempt = None
        if retry:
            attempt = AttemptState(
                moves=list(retry.moves),
                movesLeft=position.moves_left,
                isHandedIn=retry.is_handed_in,
                outcome=retry.outcome,
            )
        return ReviewState(
            tray=self.tray_id,
            turn=self._turn,
            line=self._line,
            step=self._step,
            score=position.score,
            showsNextDeal=position.config.show_next_deal,
            attempt=attempt,
            isReady=self.assets["findings"] is not None,
            isWorking=self._sketching.is_running or self._reviewing.is_running,
            canLeave=self.on_back is not None,
            failure=self._failure,
        )


class Review(GameWidget[ReviewSession]):
    """`lab.review` to look through, with the turns that cost most to try again.

    The master judges, unless `judge` is a `Master` of your own.
    It shows `game` as it is now, and changes nothing in it. For an unfinished game, it is a hint.
    """

    # A synced trait, so that embedding the review in a page takes the tray along.
    _tray = widget_trait()

    def __init__(
        self,
        game: Game,
        *,
        judge: str | Master | None = None,
        seed: int = 0,
        **options: Unpack[ViewOptions],
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                "Review needs a Game, such as board.game or Game.load(path), "
                f"not {short_repr(game)}"
            )
        master = parse_judge(judge, timeline_of(game))
        session = ReviewSession(game, whole_number("seed", seed, 0, MAX_SEED, ValueError), master)
        self._tray = tray = GameWidget(session.tray)
        session.tray_id = reference_to(tray)
        session.until_closed(tray.close)
        super().__init__(session, **options)
        note_assist(game, "hint")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(super()._repr_mimebundle_(**options), self._session.tray.position)
