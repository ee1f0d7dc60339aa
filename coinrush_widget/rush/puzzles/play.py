"""A puzzle as a board plays it: held to its moves, judged after each one, and hinted in steps."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...core.errors import IllegalMoveError
from .. import challenge as challenges
from ..actions import Action, Line, Move, moves_among
from ..events import Merged
from ..game import Game, game_from, timeline_of
from ..opening import Terms
from ..position import Position
from ..saved.puzzle_log import Kind, PuzzleEntry
from .puzzle import Puzzle
from .solving import find_line

IN_A_PUZZLE = Terms("in a puzzle; puzzle.start() is free", sets_best_score=False)

Outcome = Literal["miss", "solve"]


class PuzzleHint(NamedTuple):
    """The first step tells of the chain, the second of the coins to lift, the third of the move.

    "astray" says that no line reaches the target from the present tray.
    """

    step: Literal["chain", "source", "move", "astray"]
    move: tuple[int, int] | None = None


class PuzzlePlay:
    """A puzzle's game, which never touches the player's own. `note` gets each entry for the log."""

    def __init__(
        self, puzzle: Puzzle, tier_colors: tuple[str, ...], note: Callable[[PuzzleEntry], None]
    ) -> None:
        self.puzzle = puzzle
        config = puzzle.config.replace(tier_colors=tier_colors)
        self.game = game_from(
            timeline_of(Game(config, seed=puzzle.start().seed, slots=puzzle.slots)), IN_A_PUZZLE
        )
        today = challenges.today()
        self.day = str(today) if puzzle == Puzzle.daily(today) else None
        self.chain = _chain_of(puzzle)
        """The merges of the solution's longest chain."""
        self._note = note
        self._tried: set[Line] = set()
        self._knows_chain = not self.chain
        self._hints: dict[Line, PuzzleHint] = {}

    @property
    def line(self) -> Line:
        return moves_among(self.game.actions)

    @property
    def outcome(self) -> Outcome | None:
        """How the present try has ended. A cell that goes past the moves, or deals, misses."""
        position, moves = timeline_of(self.game).position, len(self.line)
        has_dealt = position.deals > timeline_of(self.game).position_after(0).deals
        if has_dealt or moves > self.puzzle.moves:
            return "miss"
        if position.score >= self.puzzle.target:
            return "solve"
        return "miss" if moves == self.puzzle.moves else None

    @property
    def position(self) -> Position:
        """The game's position, with the puzzle's moves as its limit."""
        position = timeline_of(self.game).position.copy()
        position.config = position.config.replace(move_limit=self.puzzle.moves)
        return position

    @property
    def hint(self) -> PuzzleHint | None:
        """The latest hint that was given after these moves."""
        return self._hints.get(self.line)

    def check(self, action: Action) -> None:
        """Raise `IllegalMoveError` if the puzzle forbids an action that its game allows."""
        if not isinstance(action, Move):
            raise IllegalMoveError("a puzzle has no deals")
        if self.outcome:
            raise IllegalMoveError(
                f"this puzzle allows {self.puzzle.moves} moves; undo, or start over with new_game()"
            )

    def start_over(self) -> None:
        """Take back every move. Colours that were changed before the first one stay."""
        while self.line or self.outcome:
            self.game.undo()

    def follow(self) -> None:
        """Note a try that has just ended. The same moves again, as after a redo, are no new try."""
        if (outcome := self.outcome) and self.line not in self._tried:
            self._tried.add(self.line)
            self._note(self._entry(outcome))

    def give_hint(self) -> PuzzleHint:
        """Go one step further. The log counts each step once, and no step that says to undo."""
        if self.outcome == "solve":
            raise IllegalMoveError("there is no hint: the puzzle is solved")
        last = self.hint
        if not self._knows_chain:
            hint, self._knows_chain = PuzzleHint("chain"), True
        elif last and last.step != "chain":
            hint = PuzzleHint("move", last.move) if last.move else last
        elif line := self._line_to_target():
            hint = PuzzleHint("source", line[0])
        else:
            hint = PuzzleHint("astray")
        if hint.step != "astray":
            fact = f"{hint.step} after {self.line}" if hint.move else hint.step
            self._note(self._entry("hint").telling(fact))
        self._hints[self.line] = hint
        return hint

    def _line_to_target(self) -> Line | None:
        if self.outcome:
            return None
        puzzle, position = self.puzzle, timeline_of(self.game).position
        return find_line(position, puzzle.moves - len(self.line), puzzle.target, puzzle.solution)

    def _entry(self, kind: Kind) -> PuzzleEntry:
        return PuzzleEntry.now(self.puzzle.number, self.day, kind, self.game.score)


def _chain_of(puzzle: Puzzle) -> list[Merged]:
    game = puzzle.start()
    caused = [game.move(*move) for move in puzzle.solution]
    chains = ([event for event in events if isinstance(event, Merged)] for events in caused)
    return max(chains, key=len, default=[])
