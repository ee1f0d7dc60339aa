"""The session, which stands between a game and its views: states go out, and intents come in."""

import copy
import logging
import time
import weakref
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from typing_extensions import NotRequired, TypedDict

from ..core.acting import after_any_interrupt, atomic, then_publish, then_save
from ..core.checks import short_repr
from ..core.errors import IllegalMoveError, describe_error
from ..core.listeners import Follower, Listeners
from ..core.store import BRIEF_TIMEOUT, database_path, using
from .hosts import CellClock
from .intents import Refusal, Sender, intent, intents_of
from .keeping import Keepable, Keeper, Offer, Problems
from .traits import Change, Language, Theme, TraitValues

STATES_PER_RECEIPT = 4
MOST_STATES_AHEAD = 10
# A page that has said nothing for this long has probably been closed.
SECONDS_OF_SILENCE = 10

_CELLS = CellClock()


class Pacing:
    """Tracks how many states the page has yet to show, so that a bot can wait for it."""

    def __init__(self) -> None:
        self._sent = self._asked = self._shown = 0
        self._heard_at: float | None = None

    def note_sent(self, revision: int) -> bool:
        """Note a state that answers no intent, and return whether it should ask for a receipt."""
        self._sent = revision
        if is_due := revision - self._asked >= STATES_PER_RECEIPT:
            self._asked = revision
        return is_due

    def note_shown(self, revision: int) -> None:
        self._shown, self._heard_at = max(self._shown, revision), time.monotonic()

    @property
    def is_page_behind(self) -> bool:
        """Whether to wait. False if no page is open, or a running cell blocks its receipts."""
        earliest = max(_CELLS.busy_since, time.monotonic() - SECONDS_OF_SILENCE)
        is_in_touch = self._heard_at is not None and self._heard_at > earliest
        return is_in_touch and self._sent - self._shown >= MOST_STATES_AHEAD


State = TypeVar("State", bound=Mapping[str, object])

# Views come and go; answers to the most recent ones are enough.
REMEMBERED_VIEWS = 8

_log = logging.getLogger(__name__)


class Refused(TypedDict):
    view: str
    reason: str


class Envelope(TypedDict):
    """What every state carries. `refused` and `error` are about that revision alone.

    `answered` has the number of each view's latest intent.
    """

    revision: int
    answered: dict[str, int]
    language: Language | None
    theme: Theme | None
    earlier: Annotated[NotRequired[Offer], "Games that this widget can take back."]
    refused: NotRequired[Refused]
    error: NotRequired[str]
    wantsReceipt: Annotated[NotRequired[bool], "The view should say when it has handled this."]


class Session(Generic[State]):
    """The base of every game's session.

    A subclass defines `describe`, marks its `@intent` methods, and calls `changed`.
    Intents, `describe` and `save` all run under the lock of `core.acting`.
    """

    script: ClassVar[str]
    """The view's built script: the name of one of ours, or the path of any other."""

    def __init__(self, keeper: Keeper[Any] | None = None) -> None:
        self._keeper = keeper
        self.state: dict[str, Any] = {}
        self.revision = 0
        self.assets: Mapping[str, object] = {}
        """Large data that seldom changes. A newly assigned value is sent before the next state."""
        self.news: dict[str, Any] = {}
        """Extra keys for the next state only, such as events to animate."""
        self.sender: Sender | None = None
        """The view whose intent is being handled, if any."""
        self.language: Language | None = None
        self.theme: Theme | None = None
        self.traits = TraitValues(self.read_traits, self.write_traits)
        self.pacing = Pacing()
        self._published: Listeners[None] = Listeners()
        self._intents = intents_of(type(self))
        self._answered: dict[str, int] = {}
        self._described: object = None
        self._on_close: list[Callable[[], object]] = []
        self._widget_count = 0

    # For a subclass to define

    def describe(self) -> State:
        """Everything that a view needs in order to draw, however late it joins."""
        raise NotImplementedError

    def read_traits(self) -> dict[str, Any]:
        """The value of each of the widget's live traits."""
        return {"language": self.language, "theme": self.theme}

    def write_traits(self, changes: dict[str, Any]) -> None:
        """Take new values for traits, or raise `ValueError` and take none."""
        self.language = changes.get("language", self.language)
        self.theme = changes.get("theme", self.theme)
        self.changed()

    def take_arguments(self, values: dict[str, Any]) -> None:
        """Take the traits that a new widget was given. Those of an earlier widget lapse."""
        look = {"language": None, "theme": None} if self.is_open else {}
        self.write_traits(look | values)

    def vet(self, kind: str, sender: Sender) -> None:
        """Raise `Refusal` for an intent that is out of place, whatever its details."""

    def save(self) -> None:
        """Called after each change has been published."""

    def catch_up(self) -> None:
        """Called after an interrupt, which may have kept a change from reaching this session."""
        self.changed()

    def replaced(self) -> None:
        """Called when a cell that made a widget of this session has run again."""

    # For a subclass to call

    @atomic
    def changed(self, **news: object) -> None:
        """When the action ends, send the state, if it is different or there is `news`."""
        self.news.update(news)
        if self.is_open:
            then_publish(self._publish)
            then_save(self.save)
            if self._keeper:
                then_save(self._keeper.save)

    @atomic
    def start_keeping(self, game: Keepable[Any], problems: Problems) -> None:
        """Start keeping `game`'s play. Call it before `open`: an unwritable autosave raises."""
        if self._keeper:
            self._keeper.open(game, problems)
            self.until_closed(self._keeper.close)

    @atomic
    def replace_play(self, play: object) -> None:
        """Show `play` at a program's request, and offer the player their own game back."""
        if self._keeper:
            self._keeper.replace(play)

    def earlier_plays(self) -> list[Any]:
        """The plays that the player is offered back, the latest first."""
        return self._keeper.earlier_plays() if self._keeper else []

    def show_error(self, error: BaseException) -> None:
        """Log `error` and show it in the widget, since a callback has no cell to print under."""
        _log.error("%s failed", type(self).__name__, exc_info=error)
        self.changed(error=describe_error(error))

    def attempt(self, act: Callable[[], object]) -> None:
        """Run `act` as one action. An error, even in an observer, is shown and not raised."""
        try:
            atomic(act)()
        except Exception as error:
            self.show_error(error)

    def follow(self, other: "Session[Any]", on_publish: Callable[[], object]) -> None:
        """Call `on_publish` under the lock after each state of `other`, until this is closed."""
        self.until_closed(other.subscribe(on_publish))

    def take_look_from(self, other: "Session[Any]") -> None:
        """Copy the language and theme of `other`, now and whenever they change."""
        self.language, self.theme = other.language, other.theme

        def on_change(change: Change) -> None:
            if change.name in ("language", "theme"):
                self.traits.set(change.name, change.new)

        self.until_closed(other.traits.changes.add(Follower(on_change)))

    def subscribe(self, on_publish: Callable[[], object]) -> Callable[[], None]:
        return self._published.add(Follower(lambda _: on_publish()))

    def until_closed(self, release: Callable[[], object]) -> None:
        self._on_close.append(release)

    # What the widget calls

    @property
    def is_open(self) -> bool:
        return self in _OPEN

    @atomic
    def add_widget(self) -> None:
        self._widget_count += 1

    @atomic
    def greet_widget(self) -> None:
        """Send the state again, for a widget that has joined an open session."""
        self._described = None
        self.changed()

    @atomic
    def remove_widget(self) -> None:
        """Close the session, if that was its last widget."""
        self._widget_count -= 1
        if not self._widget_count:
            self.close()

    @atomic
    def open(self) -> None:
        _OPEN.add(self)
        self.changed()

    @atomic
    def close(self) -> None:
        _OPEN.discard(self)
        while self._on_close:
            self._on_close.pop()()

    def receive(self, message: object) -> None:
        match message:
            case {"kind": "receipt", "revision": int(revision)}:
                self.pacing.note_shown(revision)
            case {
                "view": str(view),
                "number": int(number),
                "seen": int(seen),
                "kind": str(kind),
                **details,
            } if len(view) <= 32 and _is_count(number) and _is_count(seen):
                self.attempt(partial(self._answer, Sender(view, seen), number, kind, details))
            case _:
                _log.warning("refused a malformed message: %s", short_repr(message))

    @intent
    def on_sync(self) -> None:
        """Send the assets and the state again, for a view that may have missed messages."""
        self.assets = copy.copy(self.assets)

    @intent
    def on_take_back(self, id: int) -> None:
        if not self._keeper:
            raise Refusal("illegal")
        self._keeper.take_back(id)

    def _answer(self, sender: Sender, number: int, kind: str, details: dict[Any, Any]) -> None:
        self.pacing.note_shown(sender.seen)
        previous = self._answered.pop(sender.view, number)
        recent = [*self._answered.items(), (sender.view, number)][-REMEMBERED_VIEWS:]
        self._answered, self.sender = dict(recent), sender
        self.changed(answered=self._answered.copy())
        try:
            declared = self._intents.get(kind)
            if declared is None or not declared.accepts(details):
                raise Refusal("illegal")
            if kind != "sync":
                if number > previous + 1:  # An intent was lost, and this one may depend on it.
                    raise Refusal("stale")
                self.vet(kind, sender)
            with using(database_path(), BRIEF_TIMEOUT):
                getattr(self, declared.method)(**details)
        except (Refusal, IllegalMoveError) as error:
            reason = error.reason if isinstance(error, Refusal) else "illegal"
            self.changed(refused=Refused(view=sender.view, reason=reason))
        finally:
            self.sender = None

    def _publish(self) -> None:
        described = {**self.describe(), "language": self.language, "theme": self.theme}
        if offer := self._keeper and self._keeper.offer():
            described["earlier"] = offer
        if self.news or described != self._described:
            self.revision += 1
            envelope = {"revision": self.revision, "answered": self._answered.copy()}
            if "answered" not in self.news and self.pacing.note_sent(self.revision):
                envelope["wantsReceipt"] = True
            self.state, self.news = described | envelope | self.news, {}
            self._published.tell(None)
            self._described = described
        self.traits.announce()


def _is_count(value: int) -> bool:
    return not isinstance(value, bool) and 0 <= value < 2**53


def _catch_up() -> None:
    for session in list(_OPEN):
        session.catch_up()


_OPEN: weakref.WeakSet[Session[Any]] = weakref.WeakSet()
after_any_interrupt(_catch_up)
