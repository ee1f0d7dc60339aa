"""The state that a board's view draws."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, cast

from typing_extensions import NotRequired, TypedDict

from ...core.codes import CodeFault
from ...extras import Advice
from .. import events, rules
from ..bots import hints
from ..bots.hints import awaits_coins, chain_length
from ..config import METAL_NAMES
from ..events import Configured, DealStarted, Event, Merged
from ..formats.svg import draw
from ..position import Position
from ..saved.daily import Today
from ..tutorial import TutorialStep
from .my_games import GamesPage, OpenedGame
from .puzzles import PuzzlesState, PuzzleState
from .result_card import ResultState
from .rules_state import RulesState, describe_rules


class TodayState(TypedDict):
    score: Annotated[int | None, "Null until today's challenge has been begun."]
    isFinished: bool
    streak: int


def describe_today(today: Today) -> TodayState:
    return TodayState(score=today.score, isFinished=today.is_finished, streak=today.streak)


class MergedEvent(TypedDict):
    kind: Literal["Merged"]
    slot: int
    index: int
    tier: int
    count: int
    minted: int
    step: int
    points: int
    multiplier: int
    refund: Annotated[NotRequired[int], "The extra moves that this merge earned."]


class DealStartedEvent(TypedDict):
    kind: Literal["DealStarted"]
    number: int
    saved: Annotated[NotRequired[int], "The moves that were saved from the turn before."]


class ConfiguredEvent(TypedDict):
    kind: Literal["Configured"]


GameEvent = (
    MergedEvent
    | ConfiguredEvent
    | events.Dealt
    | DealStartedEvent
    | events.Flew
    | events.GameOver
    | events.LeveledUp
    | events.Moved
    | events.Shuffled
    | events.Undone
    | events.UnlockedChanged
)


class HintState(TypedDict):
    reason: hints.Reason
    move: tuple[int, int] | None
    tier: int
    count: int
    bot: str


class OpenReview(TypedDict):
    widget: Annotated[str | None, "The review or replay to show in place of the board."]
    isReplay: bool
    obstacle: Annotated[Advice | None, "Why the review could not be opened."]


class PlayState(TypedDict):
    seed: str
    best: int
    setsBest: Annotated[bool, "Whether the score counts. Help after the end doesn't change that."]
    isBest: Annotated[bool, "The game is over, with the best score under the rules shown."]
    assists: list[str]
    canUndo: bool
    canRedo: bool
    hint: HintState | None
    isThinking: Annotated[bool, "The coach is searching for a hint."]
    isCoachPlaying: Annotated[bool, "The bot that plays is the coach, and not one from a cell."]
    botSpeed: float | None
    offerTutorial: bool
    challenge: Annotated[str | None, "The title, which may be empty. Null if not a challenge."]
    playtest: Annotated[NotRequired[Literal["untimed", "timed"]], "Whether it has a time yet."]
    player: str | None
    utcOffset: Annotated[int, "The minutes by which the board takes the player to be ahead of UTC."]
    daily: Annotated[Literal["counts", "practice"] | None, "Null if not a daily challenge."]
    today: TodayState
    puzzles: PuzzlesState
    dailyLeavesPlay: Annotated[bool, "Whether today's challenge would replace a game under way."]
    result: ResultState | None
    myGames: Annotated[GamesPage | None, "Null unless a view has the list open."]
    openedGame: Annotated[OpenedGame | None, "The game of that list that was opened last."]
    review: OpenReview
    problems: Annotated[dict[str, str], 'Why "autosave" or "statistics" is failing.']


class RushOffer(TypedDict):
    threshold: int
    isInPlay: Annotated[bool, "Whether the game behind the tutorial has Rush's rules already."]
    wouldLosePlay: Annotated[bool, "Whether the game that waits behind the tutorial is under way."]


class TutorialState(TypedDict):
    rush: Annotated[RushOffer | None, "What the tutorial's end offers."]
    step: TutorialStep
    done: int
    total: int
    rulesDiffer: Annotated[bool, "Whether the game that waits has other rules."]
    move: tuple[int, int] | None


class TimelineState(TypedDict):
    step: int
    length: int


class BareState(TypedDict):
    """The tray by itself, inside another widget."""

    arrows: list[tuple[int, int]]
    firstNumber: int
    tone: Literal["played", "better"]
    canPlay: bool


class BoardState(RulesState):
    """Exactly one of `play`, `tutorial`, `timeline` and `bare` says what the board is for."""

    scene: Annotated[int, "Changes when the board shows another game."]
    slots: Annotated[list[list[int]], "Each slot's tiers, back to front."]
    unlocked: int
    capacity: int
    threshold: int
    palette: list[str]
    metals: list[str | None]
    score: int
    level: int
    progress: int
    mergesPerLevel: int
    bestChain: int
    highestTier: int
    merges: int
    moves: int
    moveLimit: int | None
    movesLeft: int | None
    dealsLeft: int | None
    deals: int
    over: bool
    full: bool
    waiting: Annotated[list[int], "Slots that new coins would fly to."]
    targets: Annotated[list[str], "Where each open slot's front run may go: a mark per open slot."]
    opensAt: Annotated[list[int], "The level that opens each locked slot, for those that open."]
    extraMoves: Annotated[NotRequired[int], "Saved or refunded in this turn, even if since used."]
    nextDeal: Annotated[NotRequired[list[tuple[int, int, int]]], "Each stack's slot, tier, count."]
    events: NotRequired[list[GameEvent]]
    codeError: Annotated[NotRequired[CodeFault], "Why a pasted code was refused."]
    play: NotRequired[PlayState]
    puzzle: Annotated[NotRequired[PuzzleState], "With this, `play` is about the puzzle's game."]
    tutorial: NotRequired[TutorialState]
    timeline: NotRequired[TimelineState]
    bare: NotRequired[BareState]


def describe_position(position: Position, scene: int) -> BoardState:
    config = position.config
    top_tier = max(config.tier_count, *(max(coins, default=0) for coins in position.slots))
    state = BoardState(
        **cast(BoardState, describe_rules(config, top_tier)),
        scene=scene,
        slots=[coins.copy() for coins in position.slots],
        unlocked=position.unlocked,
        capacity=config.slot_capacity,
        threshold=config.merge_threshold,
        palette=list(config.palette),
        metals=[METAL_NAMES.get(color) for color in config.palette],
        score=position.score,
        level=position.level,
        progress=position.progress,
        mergesPerLevel=config.level_up_frequency,
        bestChain=position.best_chain,
        highestTier=position.highest_tier,
        merges=position.merges,
        moves=position.moves,
        moveLimit=config.move_limit,
        movesLeft=position.moves_left,
        dealsLeft=position.deals_left,
        deals=position.deals,
        over=position.over,
        full=not position.slots_with_room(),
        waiting=[slot for slot in range(position.unlocked) if awaits_coins(position, slot)],
        targets=_target_marks(position),
        opensAt=rules.levels_that_open_slots(position),
    )
    if position.extra_moves:
        state["extraMoves"] = position.extra_moves
    if stacks := rules.next_deal(position):
        state["nextDeal"] = [(stack.slot, stack.tier, stack.count) for stack in stacks]
    return state


def describe_hint(hint: hints.Hint, bot: str) -> HintState:
    return HintState(reason=hint.reason, move=hint.move, tier=hint.tier, count=hint.count, bot=bot)


def _target_marks(position: Position) -> list[str]:
    """The table from which the view learns every move's legality: a row per source.

    A legal move's mark is the length of the chain that it sets off, as a lower-case hex digit. An
    illegal move's mark is a capital for the reason: no moves left (N), an empty source (E), a full
    target (F), or any other rule (X). A source's mark for itself is 0 if its run can be lifted.
    """
    legal = set(rules.legal_moves(position))

    def mark(source: int, target: int) -> str:
        if (source, target) in legal:
            return f"{chain_length(position, source, target):x}"
        if position.moves_left == 0:
            return "N"
        if not position.slots[source]:
            return "E"
        if source == target:
            return "0"
        return "X" if position.room(target) else "F"

    slots = range(position.unlocked)
    return ["".join(mark(source, target) for target in slots) for source in slots]


def describe_events(caused: Iterable[Event], after: Position) -> list[dict[str, Any]]:
    """Turn one action's events into JSON: the class's name under `kind`, and the event's fields.

    An event that brought extra moves also says how many. `after` is the position that they led to.
    """
    caused = list(caused)
    refunds = [
        rules.moves_refunded(after.config, it.tier, it.step) if isinstance(it, Merged) else 0
        for it in caused
    ]
    saved = after.extra_moves - sum(refunds)
    described = []
    for event, refund in zip(caused, refunds, strict=True):
        fields = {"kind": type(event).__name__} | _fields(event)
        if refund:
            fields["refund"] = refund
        if isinstance(event, DealStarted) and saved > 0:
            fields["saved"] = saved
        described.append(fields)
    return described


def _fields(event: Event) -> dict[str, Any]:
    if isinstance(event, Merged):
        fields = {name: value for name, value in vars(event).items() if name != "bonus"}
        return fields | {"multiplier": event.multiplier}
    return {} if isinstance(event, Configured) else vars(event)


def with_still_picture(mimebundle: Any, position: Position) -> Any:
    """Add a picture to a widget's output, for viewers that run no widgets, such as GitHub."""
    data = mimebundle[0] if isinstance(mimebundle, tuple) else mimebundle
    data["image/svg+xml"] = draw(position)
    return mimebundle
